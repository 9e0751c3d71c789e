// Each line in is { code, pages }. Each line out has how tetris-fumen reads that code, the code that it writes for
// those pages, and how it reads its own code.
import { createInterface } from "node:readline";
import { decoder, encoder, Field } from "tetris-fumen";

/** @param {string} code */
function read(code) {
  return decoder.decode(code).map((page) => {
    const rows = page.field.str().split("\n");
    const cells = page.operation && page.mino().positions();
    return {
      field: rows.slice(0, -1),
      garbage: rows.at(-1) || "__________",
      comment: page.comment,
      operation: page.operation ?? null,
      cells: cells?.sort((a, b) => a.x - b.x || a.y - b.y).map(({ x, y }) => [x, y]) ?? null,
      flags: page.flags,
    };
  });
}

/** @param {ReturnType<typeof read>} pages */
function write(pages) {
  return encoder.encode(
    pages.map((page) => ({
      ...page,
      field: Field.create(page.field.join(""), page.garbage),
      operation: page.operation ?? undefined,
    })),
  );
}

for await (const line of createInterface({ input: process.stdin })) {
  const { code, pages } = JSON.parse(line);
  const written = write(pages);
  console.log(JSON.stringify({ read: read(code), written, reread: read(written) }));
}

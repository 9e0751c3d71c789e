// Runs a game that was built with the kit for wasm32-unknown-unknown. Serve this folder beside a page like:
//
//   <body style="margin: 0">
//   <canvas style="width: 100vw; height: 100vh; display: block"></canvas>
//   <script type="module">
//     import { start } from "./kit/kit.js";
//     start({ program: "game.wasm", canvas: document.querySelector("canvas") });
//   </script>
//
// Any element with an attribute such as data-pad="South" becomes that button of a gamepad, for touch screens.
// `src/platform/web/js.rs` has the other side of the imports and exports.

import { deviceServices } from "./device.js";
import { Glyphs, joined } from "./glyphs.js";
import { historyServices } from "./history.js";
import { Input, listen, setFullscreen } from "./input.js";
import { Keyboard } from "./keyboard.js";
import { Mirror } from "./mirror.js";
import { watchPads } from "./pads.js";
import { Pointer } from "./pointer.js";
import { Scheduler } from "./scheduler.js";
import { Screen } from "./screen.js";
import { fetchServices } from "./fetch.js";
import { pageServices } from "./services.js";
import { socketServices } from "./socket.js";
import { Speaker } from "./sound.js";
import { Store } from "./store.js";
import { watchSurface } from "./surface.js";

/**
 * @typedef {object} Options
 * @property {string | Promise<ReadableStream<Uint8Array>>} program The .wasm file's bytes, or its address. An address
 *   that ends in `.zlib` is inflated here.
 * @property {HTMLCanvasElement} canvas The page sets its size, by CSS.
 * @property {string[]} [lazyFolders] Folders of stored files, such as "replays/", that are loaded only on request.
 * @property {() => string} [pasteQuestion] Asks the player to paste, where only Ctrl+V would be allowed to.
 * @property {(message: string) => void} [onFailure] Called once if the game panics.
 *
 * @typedef {{ text: string, x: number, y: number, size: number }} Shown A text on screen, with its middle and its size
 *   in CSS pixels.
 * @typedef {(kind: number, numbers?: number[], text?: string) => void} Send
 * @typedef {(text: string, bytes: Uint8Array<ArrayBuffer>) => string | Uint8Array | number | boolean | null | void} Service
 */

const NO_BYTES = new Uint8Array();

/**
 * Loads the game and starts it.
 * @param {Options} options
 * @returns {Promise<{ shown(): Shown[] }>} For tests: reads what is on screen.
 */
export async function start(options) {
  const { program, canvas, lazyFolders = [], pasteQuestion = () => "Paste:", onFailure = console.error } = options;
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** @type {[number, number[], string][]} */
  const inputs = [];
  /** @type {number[]} */
  let numbers = [];
  /** @type {Uint8Array} */
  let waiting = new Uint8Array();
  /** @type {Shown[]} */
  let shown = [];
  /** @type {WebAssembly.Exports} */
  let exports = {};
  /** @type {"loading" | "idle" | "busy" | "over"} */
  let state = "loading";
  let isClosing = false;

  /** @param {string} message */
  function fail(message) {
    if (state !== "over") onFailure(message);
    state = "over";
  }

  /** Calls an export, unless the program is already running: it is not re-entrant. @param {string} name */
  function enter(name) {
    if (state !== "idle") return;
    state = "busy";
    try {
      /** @type {Function} */ (exports[name])();
    } catch (error) {
      fail(String(error));
    }
    if (state === "busy") state = "idle";
    store.commit();
  }

  const scheduler = new Scheduler((isFrame) => enter(isFrame ? "blockfall_kit_frame" : "blockfall_kit_turn"));
  /** @type {Send} */
  const send = (kind, numbers = [], text = "") => {
    inputs.push([kind, numbers, text]);
    isClosing ||= kind === Input.Closing;
    // A mouse can send a thousand moves a second, and a finger's come just before a frame, so handle them in that.
    if (kind === Input.PointerMoved || kind === Input.FingerMoved) scheduler.runNextFrame();
    else if (state === "idle") scheduler.run();
    else scheduler.runIn(0);
  };
  const [module, store] = await Promise.all([compile(program), Store.open(lazyFolders, () => scheduler.runIn(0))]);
  const speaker = new Speaker(() => enter("blockfall_kit_mix"));
  const screen = new Screen(canvas, send);
  const mirror = new Mirror(screen.layer, new Pointer(canvas, screen.layer, send), send);
  const keyboard = new Keyboard(canvas, send, mirror);
  const glyphs = new Glyphs();

  /** @param {File} file */
  const open = async (file) => send(Input.FileDropped, [], await store.addTemporary(file));
  /** @type {Record<string, Service>} */
  const services = {
    ...pageServices(send, open),
    ...historyServices(send, () => scheduler.run()),
    ...deviceServices(),
    ...socketServices(() => scheduler.runIn(0)),
    ...fetchServices(() => scheduler.runIn(0)),
    ...store.services(),
    setGameKeys: (names) => keyboard.setGameKeys(names.split(" ")),
    mirror: (text) => mirror.update(text),
    openGpu: (setup) => screen.openGpu(setup),
    closeGpu: () => screen.closeGpu(),
    fail,
    end() {
      state = "over";
      if (!isClosing) location.reload();
    },
    shown(line) {
      const [x, y, size, ...words] = line.split(" ");
      const { left, top, width } = canvas.getBoundingClientRect();
      const zoom = width / canvas.width;
      const middle = { x: left + Number(x) * zoom, y: top + Number(y) * zoom };
      shown.push({ text: words.join(" "), ...middle, size: Math.round(Number(size) * zoom * 100) / 100 });
    },
    paste: () => keyboard.pasted ?? prompt(pasteQuestion()),
    play: (_, bytes) => speaker.play(new Float32Array(bytes.buffer)),
  };

  const memory = () => /** @type {WebAssembly.Memory} */ (exports.memory).buffer;
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (address, length) => new Uint8Array(memory(), address >>> 0, length);
  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => (length > 0 ? decoder.decode(bytesAt(address, length)) : "");
  /** Saves decoding the name at each call. A name is a constant of the program. @type {Map<number, Service>} */
  const servicesByAddress = new Map();
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const kit = {
    waiting_length: () => waiting.length,
    take: (address) => bytesAt(address, waiting.length).set(waiting),
    call(name, nameLength, text, textLength, bytes, length) {
      const key = 256 * name + nameLength;
      const service = servicesByAddress.get(key) ?? services[textAt(name, nameLength)];
      servicesByAddress.set(key, service);
      const answer = service(textAt(text, textLength), length > 0 ? bytesAt(bytes, length).slice() : NO_BYTES);
      if (typeof answer !== "string" && !(answer instanceof Uint8Array)) return Number(answer ?? 0);
      waiting = typeof answer === "string" ? encoder.encode(answer) : answer;
      return 1;
    },
    now: () => performance.now(),
    wake_in: (milliseconds) => scheduler.runIn(milliseconds),
    wake_for_frame: () => scheduler.runNextFrame(),
    next_input() {
      const [kind, values, text] = inputs.shift() ?? [0, [], ""];
      [numbers, waiting] = [values, text ? encoder.encode(text) : NO_BYTES];
      return kind;
    },
    input_number: (index) => numbers[index] ?? 0,
    show(address, left, top, width, height) {
      const pixels = new Uint8ClampedArray(memory(), address >>> 0, 4 * width * height);
      screen.show(new ImageData(pixels, width, height), left, top);
    },
    upload: (address, x, y, width, height) => screen.upload(bytesAt(address, 4 * width * height), x, y, width, height),
    draw: (address, length) => screen.draw(bytesAt(address, length)),
    set_fullscreen: (on) => setFullscreen(on !== 0, send),
    set_text_input: (left, top, width, height) => keyboard.typeAt(left, top, width, height),
    glyph_advance: (character, joins) => glyphs.advance(joined(character, joins)),
    glyph_mask(character, joins, size, bold, phase) {
      waiting = glyphs.mask(joined(character, joins), size, bold !== 0, phase);
    },
    wake_sound: () => speaker.wake(),
    read_file(path, pathLength, offset, length) {
      const bytes = store.read(textAt(path, pathLength));
      waiting = bytes?.subarray(offset, offset + (length >>> 0)) ?? new Uint8Array();
      return bytes !== undefined;
    },
  };

  exports = (await WebAssembly.instantiate(module, { kit })).exports;
  watchSurface(canvas, (numbers) => {
    screen.resize(numbers[0], numbers[1]);
    send(Input.Resized, numbers);
  });
  listen(send, open);
  watchPads(send, () => speaker.allow());
  state = "idle";
  enter("main");
  scheduler.run(true);
  services.started("", new Uint8Array());
  return {
    shown() {
      shown = [];
      enter("blockfall_kit_describe");
      return shown;
    },
  };
}

/** @param {Options["program"]} program */
async function compile(program) {
  const body = await (typeof program === "string" ? download(program) : program);
  return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

/** A file's bytes as they arrive, inflated if its address ends in `.zlib`. @param {string} address */
export async function download(address) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address}: ${response.status} ${response.statusText}`);
  return address.endsWith(".zlib") ? response.body.pipeThrough(new DecompressionStream("deflate")) : response.body;
}

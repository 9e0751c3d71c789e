//! Reading piece files of 100 and 1,000 pieces: ten times the pieces should take ten times as long.

use blockfall_engine::{Piece, PieceSet};
use blockfall_formats::pieces;
use blockfall_formats::words::Language;
use criterion::{BenchmarkId, Criterion, Throughput};

fn as_txt(piece: &Piece) -> String {
    piece.states.iter().fold(format!("block \"{}\"\n", piece.name), |text, state| format!("{text}\t{state}\n"))
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("read pieces");
    let hexominoes = pieces::built_in("hexominoes").expect("built in");
    for count in [100, 1000] {
        let set =
            PieceSet::new(hexominoes.pieces().iter().cycle().take(count).cloned().collect()).expect("not too many");
        let xml = pieces::write(&set);
        let broken = xml.replace("<name>", "<nmae>");
        group.throughput(Throughput::Elements(count as u64));
        for (form, text) in [("xml", xml), ("txt", set.pieces().iter().map(as_txt).collect()), ("broken", broken)] {
            group.bench_function(BenchmarkId::new(form, count), |bencher| {
                bencher.iter(|| pieces::read(text.as_bytes(), Language::English));
            });
        }
    }
    group.finish();
    criterion.final_summary();
}

//! Ranks without counting a table. `rank_counts` is a tree with a level for each byte of the sort key, so a rank is a
//! sum of at most 8 × 255 counts and of the equal results before it, however many entries there are.

use std::sync::LazyLock;

use crate::Result;
use crate::db::{Transaction, values};

const DEPTHS: std::ops::Range<i64> = 0..8;

fn prefix(sort_key: i64, depth: i64) -> i64 {
    sort_key >> (56 - 8 * depth)
}

/// The same as [`prefix`] in SQL, for the sort key `$2`.
fn prefix_sql(depth: i64) -> String {
    format!("($2 >> {})", 56 - 8 * depth)
}

/// Counts an entry that has been added (1) or removed (-1).
pub fn count(db: &mut Transaction, table: &str, sort_key: i64, change: i64) -> Result {
    static ADD: LazyLock<String> = LazyLock::new(|| {
        let rows: Vec<_> = DEPTHS.map(|depth| format!("($1, {depth}, {}, $3)", prefix_sql(depth))).collect();
        format!(
            "INSERT INTO rank_counts VALUES {} ON CONFLICT (table_id, depth, prefix)
             DO UPDATE SET entries = rank_counts.entries + excluded.entries",
            rows.join(", ")
        )
    });
    db.run(&ADD, values![table, sort_key, change])?;
    for depth in DEPTHS.filter(|_| change < 0) {
        let sql = "DELETE FROM rank_counts WHERE table_id = $1 AND depth = $2 AND prefix = $3 AND entries = 0";
        db.run(sql, values![table, depth, prefix(sort_key, depth)])?;
    }
    db.run("UPDATE tables SET entries = entries + $2 WHERE id = $1", values![table, change])
}

/// An entry's rank, from 1. Of equal results, the earlier comes first.
pub fn rank(db: &mut Transaction, table: &str, sort_key: i64, entry: i64) -> Result<i64> {
    static BETTER: LazyLock<String> = LazyLock::new(|| {
        let siblings_before = |depth| {
            let own = prefix_sql(depth);
            format!(
                "SELECT entries FROM rank_counts WHERE table_id = $1 AND depth = {depth}
                 AND prefix >= {own} - ({own} & 255) AND prefix < {own} UNION ALL "
            )
        };
        format!(
            "SELECT CAST(SUM(entries) AS BIGINT) FROM ({}
             SELECT COUNT(*) FROM entries WHERE table_id = $1 AND sort_key = $2 AND id < $3) better",
            DEPTHS.map(siblings_before).collect::<String>()
        )
    });
    Ok(1 + db.number(&BETTER, values![table, sort_key, entry])?)
}

/// The sort key of the entry with this rank, and how many equal ones are before it; `None` past the end.
pub fn find(db: &mut Transaction, table: &str, rank: i64) -> Result<Option<(i64, i64)>> {
    let (mut prefix, mut before) = (0, rank - 1);
    for depth in DEPTHS {
        // Nothing is to be skipped, so the smallest key with this prefix will do.
        if before == 0 {
            return Ok(Some((prefix << (8 * (8 - depth)).min(63), 0)));
        }
        let sql = "SELECT prefix, entries FROM rank_counts WHERE table_id = $1 AND depth = $2 AND prefix >= $3
            AND prefix < $3 + 256 ORDER BY prefix";
        let children = db.all(sql, values![table, depth, prefix << 8])?;
        let holder = children.iter().find(|child| {
            let is_here = before < child.int(1);
            before -= if is_here { 0 } else { child.int(1) };
            is_here
        });
        let Some(holder) = holder else { return Ok(None) };
        prefix = holder.int(0);
    }
    Ok(Some((prefix, before)))
}

// Copies the picked rows of one part of a table, so that a batch's rows lie side by side.

struct Params {
    // The number of picks, and of floats in a row.
    picked: u32,
    width: u32,
    // Which rows of the table this part has.
    first_row: u32,
    rows: u32,
}

@group(1) @binding(0) var<storage, read> table: array<f32>;
@group(1) @binding(1) var<storage, read> picks: array<u32>;
@group(1) @binding(2) var<storage, read_write> records: array<f32>;

@compute @workgroup_size(THREADS)
fn gather(thread: Thread) {
    let at = index_of(thread);
    if at < p.picked * p.width {
        let row = picks[at / p.width] - p.first_row;
        if row < p.rows {
            records[at] = table[row * p.width + at % p.width];
        }
    }
}

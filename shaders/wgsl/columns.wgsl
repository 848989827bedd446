// From a caller's columns to sparse rows. The twin is core/src/format/table/columns/.
//
// `decode` rounds each column to f32, `count` says how many features each row has, and `fill` packs them.

struct Params {
    rows: u32,
    // For `decode`: where the first cell is, how far apart the cells are, and the size of one, all in bytes.
    first: u32,
    stride: u32,
    size: u32,
    // The letter for the kind of number in NumPy's array interface.
    kind: u32,
    // Unless it is ABSENT, the first row's bit in `validity`.
    first_bit: u32,
    // The bits of the value that stands for none.
    missing: u32,
    // The column's position in `cells`. The features come first, and then the label and the weight.
    column: u32,
    // For `count` and `fill`: the numbers of features and of namespaces.
    features: u32,
    namespaces: u32,
    // The bits of the largest value that a feature may have.
    largest: u32,
}

// A NaN, as a cell that has no value.
const ABSENT = 0xffffffffu;

@group(1) @binding(0) var<storage, read> source: array<u32>;
@group(1) @binding(1) var<storage, read> validity: array<u32>;
// Each feature's index, and the number of its namespace.
@group(1) @binding(2) var<storage, read> features: array<vec2u>;
// The decoded cells, column after column.
@group(1) @binding(3) var<storage, read_write> cells: array<u32>;
// For each row: its label, its weight, 1 more than its first feature that is too large, and for each namespace its
// features and those that are not 0. For `fill`, only where each row starts.
@group(1) @binding(4) var<storage, read_write> summaries: array<u32>;
@group(1) @binding(5) var<storage, read_write> indices: array<u32>;
@group(1) @binding(6) var<storage, read_write> values: array<u32>;

@compute @workgroup_size(THREADS)
fn decode(thread: Thread) {
    let row = index_of(thread);
    if row >= p.rows {
        return;
    }
    let at = p.first + row * p.stride;
    var bits = vec2u(extractBits(source[at / 4u], 8u * (at % 4u), 8u * min(p.size, 4u)), 0u);
    if p.size == 8u {
        bits.y = source[at / 4u + 1u];
    }
    var cell = as_f32(bits);
    let bit = p.first_bit + row;
    let is_masked = p.first_bit != ABSENT && extractBits(validity[bit / 32u], bit % 32u, 1u) == 0u;
    let is_missing = cell == p.missing || ((cell | p.missing) << 1u) == 0u;
    if is_masked || is_missing || (cell & 0x7fffffffu) > 0x7f800000u {
        cell = ABSENT;
    }
    cells[p.column * p.rows + row] = cell;
}

@compute @workgroup_size(THREADS)
fn count(thread: Thread) {
    let row = index_of(thread);
    if row >= p.rows {
        return;
    }
    let start = row * (3u + 2u * p.namespaces);
    var fault = 0u;
    var sizes = vec2u();
    for (var column = 0u; column < p.features; column++) {
        let cell = cells[column * p.rows + row];
        if cell != ABSENT {
            sizes += vec2u(1u, u32((cell << 1u) != 0u));
            if fault == 0u && (cell & 0x7fffffffu) > p.largest {
                fault = column + 1u;
            }
        }
        let number = features[column].y;
        if column + 1u == p.features || features[column + 1u].y != number {
            summaries[start + 3u + 2u * number] = sizes.x;
            summaries[start + 4u + 2u * number] = sizes.y;
            sizes = vec2u();
        }
    }
    summaries[start] = cells[p.features * p.rows + row];
    summaries[start + 1u] = cells[(p.features + 1u) * p.rows + row];
    summaries[start + 2u] = fault;
}

@compute @workgroup_size(THREADS)
fn fill(thread: Thread) {
    let row = index_of(thread);
    if row >= p.rows {
        return;
    }
    var at = summaries[row];
    for (var column = 0u; column < p.features; column++) {
        let cell = cells[column * p.rows + row];
        if cell != ABSENT {
            indices[at] = features[column].x;
            values[at] = cell;
            at++;
        }
    }
}

// Returns a cell as the bits of an f32.
// A device's own conversions may round either way, and it may have no 64-bit types, so all of this is on integers.
fn as_f32(bits: vec2u) -> u32 {
    const FLOAT = 102u;
    const SIGNED = 105u;
    let width = 8u * p.size;
    let is_negative = extractBits(select(bits.x, bits.y, p.size == 8u), (width - 1u) % 32u, 1u) == 1u;
    let sign_bit = u32(is_negative) << 31u;
    if p.kind == FLOAT && p.size == 4u {
        return bits.x;
    } else if p.kind == FLOAT {
        let is_double = p.size == 8u;
        // Of the word that has the exponent: the fraction's bits in it, and the exponent's.
        let widths = select(vec2u(10u, 5u), vec2u(20u, 11u), is_double);
        let top = select(bits.x, bits.y, is_double);
        let exponent = extractBits(top, widths.x, widths.y);
        let fraction = extractBits(top, 0u, widths.x);
        let largest = (1u << widths.y) - 1u;
        if exponent == largest {
            return sign_bit | 0x7f800000u | u32(fraction != 0u || (is_double && bits.x != 0u));
        }
        let whole = fraction | (u32(exponent > 0u) << widths.x);
        let power = i32(max(exponent, 1u)) - i32(largest / 2u) - select(10, 52, is_double);
        return sign_bit | rounded(select(vec2u(whole, 0u), vec2u(bits.x, whole), is_double), power);
    } else if p.kind != SIGNED || !is_negative {
        return rounded(bits, 0);
    } else if p.size == 8u {
        return sign_bit | rounded(vec2u(0u - bits.x, ~bits.y + u32(bits.x == 0u)), 0);
    }
    return sign_bit | rounded(vec2u(extractBits(0u - bits.x, 0u, width), 0u), 0);
}

// Returns the bits of the f32 nearest to `size * 2^power`, with ties to even.
fn rounded(size: vec2u, power: i32) -> u32 {
    if all(size == vec2u()) {
        return 0u;
    }
    // Its first 32 bits, of which the last also stands for all that follow.
    let words = select(size, vec2u(0u, size.x), size.y == 0u);
    let zeros = countLeadingZeros(words.y);
    let leading = (words.y << zeros) | ((words.x >> 1u) >> (31u - zeros)) | u32((words.x << zeros) != 0u);
    let exponent = power + 127 + select(63, 31, size.y == 0u) - i32(zeros);
    let dropped = u32(8 + max(1 - exponent, 0));
    if exponent > 254 {
        return 0x7f800000u;
    } else if dropped > 32u {
        return 0u;
    }
    let kept = (leading >> 1u) >> (dropped - 1u);
    let rest = leading << (32u - dropped);
    let rounds_up = rest > 0x80000000u || (rest == 0x80000000u && (kept & 1u) == 1u);
    return (u32(max(exponent - 1, 0)) << 23u) + kept + u32(rounds_up);
}

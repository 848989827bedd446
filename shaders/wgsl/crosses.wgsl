// A row's crosses, which are never written out. The twin is core/src/features/terms.rs.
//
// The kernel says what a `Row` and a `TermOp` are, and has `plan`, `span_size`, `feature` and `visit`. A cross is its number of
// factors in `plan`, and then the span of each.

const CROSS_PRIME = 16777619u;
// Marks a factor that starts from the feature of the one before it, so that no combination repeats.
const FOLLOWS = 0x10000u;

struct Term {
    hash: u32,
    value: f32,
}

// Visits every `lanes`th term from the `lane`th, of the crosses in this stretch of `plan`, and sums what that gives.
fn walk_crosses(row: Row, crosses: vec2u, lane: u32, lanes: u32, op: TermOp) -> f32 {
    var sum = 0.0;
    var at = crosses.x;
    var next = crosses.x;
    var size = 0u;
    var term = lane;
    loop {
        // Lanes part ways here, where it is cheap, and meet again for the loads.
        while term >= size && next < crosses.y {
            term -= size;
            at = next;
            next += 1u + plan[at];
            size = 1u;
            for (var factor = at + 1u; factor < next; factor++) {
                size *= span_size(row, plan[factor] % FOLLOWS);
            }
        }
        if term >= size {
            break;
        }
        var product = Term(0u, 1.0);
        var rest = term;
        var before = 0u;
        var is_new = true;
        for (var factor = at + 1u; factor < next; factor++) {
            let span = plan[factor] % FOLLOWS;
            let count = span_size(row, span);
            let pick = rest % count;
            let picked = feature(row, span, pick);
            product = Term((product.hash * CROSS_PRIME) ^ picked.hash, product.value * picked.value);
            is_new = is_new && (plan[factor] < FOLLOWS || pick >= before);
            rest /= count;
            before = pick;
        }
        if is_new {
            sum += visit(product, op);
        }
        term += lanes;
    }
    return sum;
}

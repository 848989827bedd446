// A step of a hashed linear model. The twin is core/src/train/minibatch/cpu.rs.
//
// Gradients are summed as 64-bit integers, so the order of the threads does not matter. The unit is each weight's
// own: its feature's largest size in this step, times the step's largest residual, over 2^`p.bits`. The host picks
// `p.bits` so that all the step's terms together cannot overflow, and no term is rounded to less than one unit.

struct Params {
    update: Update,
    objective: Objective,
    // The lowest and the highest prediction.
    @align(16) range: vec2f,
    // The start and end of the crosses in `plan`.
    crosses: vec2u,
    // Which of the block's rows are this step's examples.
    first_row: u32,
    rows: u32,
    // The number of threads that share a row's terms.
    lanes: u32,
    // The number of spans in a row.
    spans: u32,
    // A slot is a hash under the mask. This part of the table starts at `first_slot`.
    mask: u32,
    first_slot: u32,
    slots: u32,
    // The hash of the bias.
    constant: u32,
    flags: u32,
    // The bits after the point in a fixed-point sum.
    bits: u32,
    // The step's position in `largest`.
    step: u32,
    // A bound on the residuals that the host knows, or 0 if they are measured.
    bound: f32,
}

const HAS_CONSTANT = 1u;
const HAS_VALUES = 2u;
// Every feature is a linear term.
const IS_WHOLE = 4u;
const IS_FIRST_PART = 8u;
const IS_LAST_PART = 16u;
const TRACKS_SCALES = 32u;
const IS_NORMALIZED = 64u;
// For L-BFGS, which also sums the second derivatives.
const WANTS_CURVATURE = 128u;
const IS_CURVATURE = 256u;

struct Target {
    label: f32,
    base: f32,
    importance: f32,
    is_held_out: u32,
}

@group(1) @binding(0) var<storage, read> indices: array<u32>;
@group(1) @binding(1) var<storage, read> values: array<f32>;
// The crosses, and then the start and end of each row's spans.
@group(1) @binding(2) var<storage, read> plan: array<u32>;
@group(1) @binding(3) var<storage, read> targets: array<Target>;
// For each row, its residual, curvature, reported loss and minimized loss. Then the sums that `total` makes.
@group(1) @binding(4) var<storage, read_write> results: array<vec4f>;
// For each step, the bits of the largest residual and curvature.
@group(1) @binding(5) var<storage, read_write> largest: array<atomic<u32>>;
@group(1) @binding(6) var<storage, read_write> cells: array<Cell>;
@group(1) @binding(7) var<storage, read_write> states: array<vec2f>;

// A row is the position of its spans in `plan`.
alias Row = u32;

// What to do with each term.
struct TermOp {
    kind: u32,
    // The row's residual, as a share of the bound on all residuals.
    residual: f32,
}

// Multiply it by its weight.
const GATHER = 0u;
// Note the size of its value in its cell.
const MEASURE = 1u;
// Add its gradient to its cell.
const SCATTER = 2u;
// MEASURE and SCATTER, for features that are all 1.
const SCATTER_ONES = 3u;
// Move its weight, unless another thread has.
const UPDATE = 4u;

var<workgroup> partial_scores: array<f32, THREADS>;

// Scores and scatters at once, which takes features that are all 1, a bound on the residuals, and a table in one part.
@compute @workgroup_size(THREADS)
fn score_and_scatter(thread: Thread) {
    let mine = lane_of(thread);
    let sum = shared_score(thread, mine);
    if mine.is_inside {
        let result = row_results(mine.row, sum);
        if mine.lane == 0u {
            results[mine.row] = result;
        }
        if result.x != 0.0 {
            walk_terms(mine, TermOp(SCATTER_ONES, result.x * inverse_unit(p.bound)));
        }
    }
}

// Adds this part of the table to the scores. With the last part, it works out the residuals and measures.
@compute @workgroup_size(THREADS)
fn score(thread: Thread) {
    let mine = lane_of(thread);
    let sum = shared_score(thread, mine);
    if !mine.is_inside {
        return;
    }
    var result = vec4f(sum, 0.0, 0.0, 0.0);
    if has(IS_LAST_PART) {
        result = row_results(mine.row, sum);
        if any(result.xy != vec2f()) {
            walk_terms(mine, TermOp(MEASURE, 0.0));
        }
    }
    if mine.lane == 0u {
        results[mine.row] = result;
        if has(IS_LAST_PART) {
            note_largest(2u * p.step, result.x);
            note_largest(2u * p.step + 1u, result.y);
        }
    }
}

// Notes each feature's largest size in this part of the table.
@compute @workgroup_size(THREADS)
fn measure(thread: Thread) {
    let mine = lane_of(thread);
    if mine.is_inside && any(results[mine.row].xy != vec2f()) {
        walk_terms(mine, TermOp(MEASURE, 0.0));
    }
}

// Sums the gradient, or the curvature, of each weight in this part of the table.
@compute @workgroup_size(THREADS)
fn scatter(thread: Thread) {
    let mine = lane_of(thread);
    if mine.is_inside {
        let residual = select(results[mine.row].x, results[mine.row].y, has(IS_CURVATURE));
        if residual != 0.0 {
            walk_terms(mine, TermOp(SCATTER, residual * inverse_unit(residual_bound())));
        }
    }
}

// For a step that touches little of the table: the first thread to reach a weight moves it.
@compute @workgroup_size(THREADS)
fn update_touched(thread: Thread) {
    let mine = lane_of(thread);
    if mine.is_inside && results[mine.row].x != 0.0 {
        walk_terms(mine, TermOp(UPDATE, 0.0));
    }
}

// For a step that touches much of the table: a thread for each weight moves it.
@compute @workgroup_size(THREADS)
fn update_all(thread: Thread) {
    let slot = index_of(thread);
    if slot < p.slots {
        let peak = atomicLoad(&cells[slot].peak);
        if peak != 0u {
            atomicStore(&cells[slot].peak, 0u);
            move_weight(slot, bitcast<f32>(peak));
        }
    }
}

// For L-BFGS: adds the sums to the states, which are then the first and second derivatives.
@compute @workgroup_size(THREADS)
fn collect(thread: Thread) {
    let slot = index_of(thread);
    if slot < p.slots {
        let peak = bitcast<f32>(atomicLoad(&cells[slot].peak));
        if peak != 0.0 && has(IS_CURVATURE) {
            atomicStore(&cells[slot].peak, 0u);
            states[slot].y += take_gradient(slot, peak) / inverse_unit(peak);
        } else if peak != 0.0 {
            states[slot].x += take_gradient(slot, peak);
        }
    }
}

// Each workgroup sums the losses of 16 rows a thread: those reported of the learned and the held out, and those minimized.
@compute @workgroup_size(THREADS)
fn total(thread: Thread) {
    let first = 16u * THREADS * group_of(thread);
    var sums = vec4f();
    for (var row = first + thread.local; row < min(first + 16u * THREADS, p.rows); row += THREADS) {
        let losses = results[row].zw;
        sums += select(vec4f(losses.x, 0.0, losses.y, 0.0), vec4f(0.0, losses.x, 0.0, 0.0), targets[row].is_held_out != 0u);
    }
    let sum = group_sum(thread.local, sums);
    if thread.local == 0u && first < p.rows {
        results[p.rows + group_of(thread)] = sum;
    }
}

// A thread's row, and which of that row's lanes it is.
struct RowLane {
    row: u32,
    lane: u32,
    is_inside: bool,
}

fn lane_of(thread: Thread) -> RowLane {
    let row = group_of(thread) * (THREADS / p.lanes) + thread.local / p.lanes;
    return RowLane(p.first_row + row, thread.local % p.lanes, row < p.rows);
}

// Every thread of the workgroup must call it, and all of a row's lanes get its score so far.
fn shared_score(thread: Thread, mine: RowLane) -> f32 {
    var own = 0.0;
    if mine.is_inside {
        own = walk_terms(mine, TermOp(GATHER, 0.0));
        if mine.lane == 0u && !has(IS_FIRST_PART) {
            own += results[mine.row].x;
        }
    }
    partial_scores[thread.local] = own;
    workgroupBarrier();
    var sum = 0.0;
    for (var lane = 0u; lane < p.lanes; lane++) {
        sum += partial_scores[thread.local - mine.lane + lane];
    }
    return sum;
}

// Returns a row's entry in `results`, given the sum of its terms.
fn row_results(row: u32, sum: f32) -> vec4f {
    let wanted = targets[row];
    let is_nan = (bitcast<u32>(sum) & 0x7fffffffu) > 0x7f800000u;
    let raw = select(clamp(sum + wanted.base, -1e37, 1e37), 0.0, is_nan);
    let prediction = select(max(raw, p.range.x), p.range.y, raw > p.range.y);
    let loss = loss_of(p.objective, prediction, wanted.label);
    // Past the range of predictions, the loss goes on as a straight line.
    let minimized = loss.value * loss.share_minimized + loss.slope * (raw - prediction);
    let result = wanted.importance * vec4f(loss.slope, loss.curvature, reported_loss(p.objective, loss, prediction, wanted.label), minimized);
    let is_learned = wanted.is_held_out == 0u;
    let curvature = select(0.0, result.y, is_learned && has(WANTS_CURVATURE) && is_learnable(result.y));
    return vec4f(select(0.0, result.x, is_learned && is_learnable(result.x)), curvature, result.zw);
}

// Does `op` to this lane's share of the row's terms, and sums what that gives.
fn walk_terms(mine: RowLane, op: TermOp) -> f32 {
    let row = p.crosses.y + 2u * p.spans * mine.row;
    var sum = 0.0;
    if has(IS_WHOLE) {
        let end = plan[row + 1u];
        for (var at = plan[row] + mine.lane; at < end; at += p.lanes) {
            sum += visit(feature_at(at), op);
        }
    }
    if has(HAS_CONSTANT) && mine.lane == p.lanes - 1u {
        sum += visit(Term(p.constant, 1.0), op);
    }
    return sum + walk_crosses(row, p.crosses, mine.lane, p.lanes, op);
}

fn span_size(row: Row, span: u32) -> u32 {
    return plan[row + 2u * span + 1u] - plan[row + 2u * span];
}

fn feature(row: Row, span: u32, pick: u32) -> Term {
    return feature_at(plan[row + 2u * span] + pick);
}

fn feature_at(at: u32) -> Term {
    if has(HAS_VALUES) {
        return Term(indices[at], values[at]);
    }
    return Term(indices[at], 1.0);
}

fn visit(term: Term, op: TermOp) -> f32 {
    let slot = (term.hash & p.mask) - p.first_slot;
    if slot >= p.slots {
        return 0.0;
    } else if op.kind == GATHER {
        return cells[slot].weight * term.value;
    } else if op.kind == SCATTER_ONES {
        atomicStore(&cells[slot].peak, bitcast<u32>(1.0f));
        add_to_sum(slot, to_fixed(op.residual * inverse_unit(1.0), op.residual < 0.0));
    } else if !is_learnable(term.value) {
        return 0.0;
    } else if op.kind == MEASURE {
        // The bits of positive floats rise as they do. Most terms find that there is nothing to write.
        let size = bitcast<u32>(abs(term.value));
        if size > atomicLoad(&cells[slot].peak) {
            atomicMax(&cells[slot].peak, size);
        }
    } else if op.kind == SCATTER {
        let value = term.value * inverse_unit(bitcast<f32>(atomicLoad(&cells[slot].peak)));
        let is_negative = !has(IS_CURVATURE) && (op.residual < 0.0) != (term.value < 0.0);
        add_to_sum(slot, to_fixed(op.residual * select(value, value * value, has(IS_CURVATURE)), is_negative));
    } else if atomicLoad(&cells[slot].peak) != 0u {
        let peak = atomicExchange(&cells[slot].peak, 0u);
        if peak != 0u {
            move_weight(slot, bitcast<f32>(peak));
        }
    }
    return 0.0;
}

// The twin is `Step::apply`.
fn move_weight(slot: u32, peak: f32) {
    var weight = cells[slot].weight;
    var state = states[slot];
    var update = p.update;
    if has(TRACKS_SCALES) && peak > state.y {
        weight *= select(1.0, state.y / peak, has(IS_NORMALIZED) && state.y > 0.0);
        state.y = peak;
    }
    if has(IS_NORMALIZED) {
        update.rate /= state.y;
    }
    let next = apply_rule(update, Weights4(vec4f(weight), vec4f(state.x), vec4f(state.y)), vec4f(take_gradient(slot, peak)));
    cells[slot].weight = next.weight.x;
    states[slot] = vec2f(next.first.x, next.second.x);
}

const WORD = 4294967296.0;

// Returns `share`, which is below 1 in size, as a signed 64-bit fixed-point number in two words, the low one first.
fn to_fixed(share: f32, is_negative: bool) -> vec2u {
    let units = max(abs(share) * bitcast<f32>((127u + p.bits) << 23u), 1.0);
    let high = floor(units / WORD);
    let size = vec2u(u32(units - high * WORD), u32(high));
    return select(size, negated(size), is_negative);
}

// Returns a cell's sum as a float, and clears it.
fn take_gradient(slot: u32, peak: f32) -> f32 {
    let sum = take_sum(slot);
    let is_negative = sum.y >= 0x80000000u;
    let size = vec2f(select(sum, negated(sum), is_negative));
    let share = (size.y * WORD + size.x) * bitcast<f32>((127u - p.bits) << 23u);
    return select(share, -share, is_negative) / inverse_unit(peak) / inverse_unit(residual_bound());
}

fn negated(number: vec2u) -> vec2u {
    return vec2u(0u - number.x, ~number.y + u32(number.x == 0u));
}

// Returns the power of two that brings `bound` just below 1.
fn inverse_unit(bound: f32) -> f32 {
    return bitcast<f32>((253u - (bitcast<u32>(bound) >> 23u)) << 23u);
}

fn residual_bound() -> f32 {
    if p.bound > 0.0 {
        return p.bound;
    }
    return bitcast<f32>(atomicLoad(&largest[2u * p.step + u32(has(IS_CURVATURE))]));
}

fn note_largest(at: u32, number: f32) {
    let size = bitcast<u32>(abs(number));
    if size > atomicLoad(&largest[at]) {
        atomicMax(&largest[at], size);
    }
}

// Returns whether the size is within `Step::SIZES`.
fn is_learnable(number: f32) -> bool {
    let size = bitcast<u32>(number) & 0x7fffffffu;
    return size >= bitcast<u32>(1e-19f) && size < bitcast<u32>(1.9e19f);
}

fn has(flag: u32) -> bool {
    return (p.flags & flag) != 0u;
}

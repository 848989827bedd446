// A step of a dense net, in three dispatches however many layers it has. The twin is core/src/model/net/pass.rs,
// which has the formulas.
//
// No row depends on another until the gradient is summed, so `passes` takes a tile of eight rows forward and backward
// through all the layers. `sum_gradient` is then one tiled matrix product over all layers, and `adam` the update.

struct Params {
    // The weighted error, as `Costs` has it.
    fp_cost: f32,
    fn_cost: f32,
    fp_increment: f32,
    fn_increment: f32,
    overshoot_cost: f32,
    spread: f32,
    // Adam's step, as `AdamStep` has it.
    gradient_scale: f32,
    rate: f32,
    average_rate: f32,
    // Where the batch is among the rows of `records`.
    first_row: u32,
    rows: u32,
    // 1 for a step of training. Validation runs only the forward pass, with the average weights.
    is_learning: u32,
    layers: u32,
    // The length of each list in `state`.
    weights: u32,
    // The number of units in a tile.
    tile_units: u32,
    // Where the deltas start in `units`.
    deltas_start: u32,
    // The number of blocks in the gradient, and of workgroups that share the tiles for each block.
    blocks: u32,
    splits: u32,
    // Where the inputs' shifts and factors start in `plan`.
    scaling_start: u32,
}

// A layer's weights are a matrix with a row for the bias and for each input, and a column for each cell.
struct Layer {
    // Where the matrix starts among the weights, and the length of its rows.
    start: u32,
    stride: u32,
    inputs: u32,
    cells: u32,
    // The unit that its biases are multiplied by, which is always 1. Those of its inputs follow.
    first_unit: u32,
    first_block: u32,
    // Where its cells' activations start in `plan`.
    activations_start: u32,
}

// A unit is the values of one input or cell in the eight rows of a tile.
alias Unit = mat2x4f;

// Each `Layer`, and then what they and `Params` point to.
@group(1) @binding(0) var<storage, read> plan: array<u32>;
// Each row's inputs, targets and weight.
@group(1) @binding(1) var<storage, read> records: array<f32>;
// The weights, Adam's means and squares, the average weights, and the weights with each matrix transposed.
@group(1) @binding(2) var<storage, read_write> state: array<f32>;
// Each tile's values. Then likewise their slopes, which become the error's derivatives by the sums.
@group(1) @binding(3) var<storage, read_write> units: array<Unit>;
// The gradient of each split, laid out as the weights are.
@group(1) @binding(4) var<storage, read_write> gradients: array<f32>;
// Each output's score, target and weight.
@group(1) @binding(5) var<storage, read_write> outputs: array<f32>;

// The position of each list in `state`, after the weights.
const MEANS = 1u;
const SQUARES = 2u;
const AVERAGE = 3u;
const TRANSPOSED = 4u;

// A weight that would become 0 becomes this, since 0 is an absent edge.
const TINY = 1e-12;

// The activations, in the order of `Activation::ALL`.
const SIG = 0u;
const TANH = 1u;
const RSLOG = 2u;
const MSIG = 3u;
const SWISH = 4u;
const ESIG = 5u;
const EMSIG = 6u;
const BELL = 7u;
const LINEAR = 8u;
const RELU = 9u;

var<workgroup> staged: array<Unit, THREADS>;

// A workgroup takes one tile: it scales the inputs, goes forward through the layers, and then backward.
@compute @workgroup_size(THREADS)
fn passes(group: Group, @builtin(local_invocation_index) local: u32) {
    let tile = number_of(group);
    if 8u * tile >= p.rows {
        return;
    }
    let base = tile * p.tile_units;
    let last = layer_at(p.layers - 1u);
    let inputs = layer_at(0u).inputs;
    let width = inputs + last.cells + 1u;
    for (var input = local; input < inputs; input += THREADS) {
        let shift = vec4f(bitcast<f32>(plan[p.scaling_start + 2u * input]));
        let factor = bitcast<f32>(plan[p.scaling_start + 2u * input + 1u]);
        units[base + 1u + input] = (column_of(tile, width, input) - Unit(shift, shift)) * factor;
    }
    if local < p.layers {
        units[base + layer_at(local).first_unit] = Unit(vec4f(1.0), vec4f(1.0));
    }

    let weights = select(AVERAGE * p.weights, 0u, p.is_learning != 0u);
    for (var number = 0u; number < p.layers; number++) {
        let layer = layer_at(number);
        for (var first = 0u; first < layer.cells; first += THREADS) {
            let cell = first + local;
            let column = weights + layer.start + cell;
            let bias = vec4f(state[select(0u, column, cell < layer.cells)]);
            let sum = product(local, Unit(bias, bias), base + layer.first_unit + 1u, layer.inputs, column + layer.stride, layer.stride, cell < layer.cells);
            if cell < layer.cells {
                let kind = plan[layer.activations_start + cell];
                let low = activate(kind, sum[0]);
                let high = activate(kind, sum[1]);
                let value = Unit(low[0], high[0]);
                var delta = Unit(low[1], high[1]);
                if number + 1u == p.layers {
                    let targets = column_of(tile, width, inputs + cell);
                    let row_weights = column_of(tile, width, width - 1u);
                    delta[0] *= report_output(8u * tile, cell, last.cells, mat3x4f(value[0], targets[0], row_weights[0]));
                    delta[1] *= report_output(8u * tile + 4u, cell, last.cells, mat3x4f(value[1], targets[1], row_weights[1]));
                }
                units[base + first_cell_unit(layer) + cell] = value;
                units[p.deltas_start + base + first_cell_unit(layer) + cell] = delta;
            }
        }
    }

    for (var number = p.layers - 1u; number > 0u && p.is_learning != 0u; number--) {
        let layer = layer_at(number);
        for (var first = 0u; first < layer.inputs; first += THREADS) {
            let input = first + local;
            let transposed = TRANSPOSED * p.weights + layer.start + input;
            let sum = product(local, Unit(), p.deltas_start + base + first_cell_unit(layer), layer.cells, transposed, layer.inputs, input < layer.inputs);
            if input < layer.inputs {
                let at = p.deltas_start + base + layer.first_unit + 1u + input;
                units[at] = Unit(units[at][0] * sum[0], units[at][1] * sum[1]);
            }
        }
    }
}

// Every thread must call it. It adds to `start` `count` units, each times its entry in one column of a matrix in `state`.
// Neighbouring threads read neighbouring weights, and all read the same unit.
//
// A thread stages only units that it wrote itself. Natively, `storageBarrier` would not show it another thread's.
fn product(local: u32, start: Unit, first_unit: u32, count: u32, column: u32, stride: u32, is_wanted: bool) -> Unit {
    var sum = start;
    for (var first = 0u; first < count; first += THREADS) {
        let size = min(count - first, THREADS);
        workgroupBarrier();
        if local < size {
            staged[local] = units[first_unit + first + local];
        }
        workgroupBarrier();
        var at = column + first * stride;
        var k = 0u;
        // Eight loads at a time, since few threads are there to hide the wait for each.
        for (; is_wanted && k + 8u <= size; k += 8u) {
            let low = vec4f(state[at], state[at + stride], state[at + 2u * stride], state[at + 3u * stride]);
            let high = vec4f(state[at + 4u * stride], state[at + 5u * stride], state[at + 6u * stride], state[at + 7u * stride]);
            sum = sum + staged[k] * low.x + staged[k + 1u] * low.y + staged[k + 2u] * low.z + staged[k + 3u] * low.w;
            sum = sum + staged[k + 4u] * high.x + staged[k + 5u] * high.y + staged[k + 6u] * high.z + staged[k + 7u] * high.w;
            at += 8u * stride;
        }
        for (; is_wanted && k < size; k++) {
            sum = sum + staged[k] * state[at];
            at += stride;
        }
    }
    return sum;
}

// Returns one field of a tile's records. Past the end of the batch, the last row stands in.
fn column_of(tile: u32, width: u32, field: u32) -> Unit {
    let low = (p.first_row + min(8u * tile + vec4u(0u, 1u, 2u, 3u), vec4u(p.rows - 1u))) * width + field;
    let high = (p.first_row + min(8u * tile + vec4u(4u, 5u, 6u, 7u), vec4u(p.rows - 1u))) * width + field;
    return Unit(
        vec4f(records[low.x], records[low.y], records[low.z], records[low.w]),
        vec4f(records[high.x], records[high.y], records[high.z], records[high.w]),
    );
}

// Writes one output of four rows to `outputs`, and returns the error's derivatives by it, as `Costs::error_of` does.
// `rows` has their scores, their targets and their weights.
fn report_output(first: u32, output: u32, count: u32, rows: mat3x4f) -> vec4f {
    for (var row = 0u; row < 4u && first + row < p.rows; row++) {
        let at = 3u * ((p.first_row + first + row) * count + output);
        outputs[at] = rows[0][row];
        outputs[at + 1u] = rows[1][row];
        outputs[at + 2u] = rows[2][row];
    }
    let is_positive = rows[1] >= vec4f(0.5);
    let side = select(vec4f(-1.0), vec4f(1.0), is_positive);
    let difference = rows[0] - rows[1];
    let margin = (rows[0] - 0.5) * side;
    let wrong_side = select(vec4f(p.fp_cost), vec4f(p.fn_cost), is_positive);
    let cost = select(select(vec4f(1.0), wrong_side, margin < vec4f(p.spread)), vec4f(p.overshoot_cost), difference * side > vec4f());
    let increment = select(vec4f(), select(vec4f(p.fp_increment), vec4f(p.fn_increment), is_positive), margin <= vec4f(p.spread));
    return select(vec4f(), (difference + increment * sign(difference)) * cost * rows[2], first + vec4u(0u, 1u, 2u, 3u) < vec4u(p.rows));
}

// Returns the values and the slopes of an activation, as `Activation::value_and_slope` does.
fn activate(kind: u32, x: vec4f) -> mat2x4f {
    const PEAK = 1.006738;
    let size = abs(x);
    var exponent = -x;
    if kind == TANH {
        exponent = -2.0 * x;
    } else if kind == MSIG || kind == EMSIG {
        exponent = 2.0 * size - 5.0;
    } else if kind == BELL {
        exponent = -x * x;
    }
    let power = exp(clamp(exponent, vec4f(-40.0), vec4f(40.0)));
    let s = 1.0 / (power + 1.0);
    let slope = s * (1.0 - s);
    let falls = select(vec4f(-1.0), vec4f(1.0), x < vec4f());
    var result = mat2x4f(x, vec4f(1.0));
    switch kind {
        case SIG: { result = mat2x4f(s, slope); }
        case TANH: { result = mat2x4f(2.0 * s - 1.0, 4.0 * slope); }
        case RSLOG: { result = mat2x4f(sign(x) * log(size + 1.0), 1.0 / (size + 1.0)); }
        case MSIG: { result = mat2x4f(PEAK * s, 2.0 * PEAK * slope * falls); }
        case SWISH: { result = mat2x4f(x * s, s + x * slope); }
        case ESIG: { result = mat2x4f(2.0 * s - 1.0, 2.0 * slope); }
        case EMSIG: { result = mat2x4f(2.0 * PEAK * s - 1.0, 4.0 * PEAK * slope * falls); }
        case BELL: { result = mat2x4f(power, -2.0 * x * power); }
        case RELU: { result = mat2x4f(max(x, vec4f()), vec4f(x > vec4f())); }
        case LINEAR, default: {}
    }
    return result;
}

const BLOCK = 64u;

// A workgroup sums a block of 64 by 64 weights' gradients over its share of the tiles. Each thread keeps 4 by 4 of
// them in registers, and fetches its part of the next tile while it works on this one.
@compute @workgroup_size(THREADS)
fn sum_gradient(group: Group, @builtin(local_invocation_index) local: u32) {
    let block = number_of(group) % p.blocks;
    let split = number_of(group) / p.blocks;
    if split >= p.splits {
        return;
    }
    var layer = layer_at(0u);
    for (var number = 1u; number < p.layers && layer_at(number).first_block <= block; number++) {
        layer = layer_at(number);
    }
    let across = (layer.cells + BLOCK - 1u) / BLOCK;
    let corner = BLOCK * vec2u((block - layer.first_block) / across, (block - layer.first_block) % across);

    // The first 64 threads stage inputs, and the next 64 deltas. Past the edge they repeat the last.
    var own = layer.first_unit + min(corner.x + local, layer.inputs);
    if local >= BLOCK {
        own = p.deltas_start + first_cell_unit(layer) + min(corner.y + local % BLOCK, layer.cells - 1u);
    }
    let tiles = (p.rows + 7u) / 8u;
    let down = 4u * (local / 16u);
    let right = BLOCK + local % 16u;
    var sums = mat4x4f();
    var next = Unit();
    if local < 2u * BLOCK && split < tiles {
        next = units[split * p.tile_units + own];
    }
    for (var tile = split; tile < tiles; tile += p.splits) {
        workgroupBarrier();
        staged[local] = next;
        workgroupBarrier();
        if local < 2u * BLOCK && tile + p.splits < tiles {
            next = units[(tile + p.splits) * p.tile_units + own];
        }
        sums = sums + outer(down, right, 0u) + outer(down, right, 1u);
    }
    let cells = corner.y + local % 16u + vec4u(0u, 16u, 32u, 48u);
    for (var k = 0u; k < 4u && corner.x + down + k <= layer.inputs; k++) {
        for (var j = 0u; j < 4u && cells[j] < layer.cells; j++) {
            gradients[split * p.weights + layer.start + (corner.x + down + k) * layer.stride + cells[j]] = sums[k][j];
        }
    }
}

// Multiplies four inputs by four deltas, summed over one half of the staged tile.
fn outer(down: u32, right: u32, side: u32) -> mat4x4f {
    let deltas = mat4x4f(staged[right][side], staged[right + 16u][side], staged[right + 32u][side], staged[right + 48u][side]);
    return mat4x4f(staged[down][side] * deltas, staged[down + 1u][side] * deltas, staged[down + 2u][side] * deltas, staged[down + 3u][side] * deltas);
}

// Takes Adam's step, and keeps the transposed weights up to date. Without `is_learning`, it does only the latter. The
// twin is core/src/model/net/adam.rs.
@compute @workgroup_size(THREADS)
fn adam(thread: Thread) {
    let at = index_of(thread);
    if at >= p.weights || state[at] == 0.0 {
        return;
    }
    var weight = state[at];
    if p.is_learning != 0u {
        var sum = 0.0;
        for (var split = 0u; split < p.splits; split++) {
            sum += gradients[split * p.weights + at];
        }
        let slope = sum * p.gradient_scale + 1e-16;
        let mean = 0.9 * state[MEANS * p.weights + at] + (1.0f - 0.9f) * slope;
        let square = 0.999 * state[SQUARES * p.weights + at] + (1.0f - 0.999f) * slope * slope;
        let moved = weight - mean * p.rate / (sqrt(square) + 1e-8);
        weight = select(moved, TINY, moved == 0.0);
        state[at] = weight;
        state[MEANS * p.weights + at] = mean;
        state[SQUARES * p.weights + at] = square;
        state[AVERAGE * p.weights + at] += (weight - state[AVERAGE * p.weights + at]) * p.average_rate;
    }
    var layer = layer_at(0u);
    for (var number = 1u; number < p.layers && layer_at(number).start <= at; number++) {
        layer = layer_at(number);
    }
    let row = (at - layer.start) / layer.stride;
    if row > 0u && layer.start > 0u {
        state[TRANSPOSED * p.weights + layer.start + (at - layer.start) % layer.stride * layer.inputs + row - 1u] = weight;
    }
}

fn layer_at(number: u32) -> Layer {
    let at = 7u * number;
    return Layer(plan[at], plan[at + 1u], plan[at + 2u], plan[at + 3u], plan[at + 4u], plan[at + 5u], plan[at + 6u]);
}

// Returns the first of the units of a layer's cells, which are the next layer's inputs.
fn first_cell_unit(layer: Layer) -> u32 {
    return layer.first_unit + layer.inputs + 2u;
}

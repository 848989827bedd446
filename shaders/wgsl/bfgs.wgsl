// The vector work of L-BFGS. Dot products stay in `numbers`, so the two-loop recursion never waits for the host.

struct Params {
    len: u32,
    // Where this dispatch leaves its workgroups' sums in `numbers`, or for `finish` where they all start.
    partials: u32,
    // For `finish`: how many there are, and where their sum goes.
    count: u32,
    result: u32,
    // For `combine`: `a` becomes `own * a + factor * b`, where factor = given + by * numbers[at].
    at: vec2u,
    by: vec2f,
    own: f32,
    given: f32,
    // Unless it is 0, that is then multiplied by `scale * c`.
    scale: f32,
    // For `sample`.
    l2: f32,
    initial_weight: f32,
}

@group(1) @binding(0) var<storage, read_write> a: array<f32>;
@group(1) @binding(1) var<storage, read> b: array<f32>;
@group(1) @binding(2) var<storage, read> c: array<f32>;
@group(1) @binding(3) var<storage, read> d: array<f32>;
@group(1) @binding(4) var<storage, read_write> e: array<f32>;
@group(1) @binding(5) var<storage, read_write> numbers: array<f32>;
// As in linear.wgsl. A cell starts with its weight, and a state is the loss's two derivatives by it.
@group(1) @binding(6) var<storage, read_write> cells: array<vec4f>;
@group(1) @binding(7) var<storage, read_write> states: array<vec2f>;

// The entries that a workgroup takes.
const STRETCH = 16u * THREADS;

// Changes `a`, and sums its product with `d`.
@compute @workgroup_size(THREADS)
fn combine(thread: Thread) {
    let factor = p.given + dot(p.by, vec2f(numbers[p.at.x], numbers[p.at.y]));
    var sum = 0.0;
    for (var at = first_of(thread); at < end_of(thread); at += THREADS) {
        var entry = factor * b[at];
        if p.own != 0.0 {
            entry += p.own * a[at];
        }
        if p.scale != 0.0 {
            entry *= p.scale * c[at];
        }
        a[at] = entry;
        sum += entry * d[at];
    }
    leave(thread, sum);
}

// After a pass: `a` becomes the gradient, and `e` the inverse of the Hessian's diagonal. It sums the squared weights.
@compute @workgroup_size(THREADS)
fn take_sample(thread: Thread) {
    var sum = 0.0;
    for (var at = first_of(thread); at < end_of(thread); at += THREADS) {
        let state = states[at];
        // A weight that neither the data nor the first model has is no part of the problem.
        let is_used = state.y > 0.0 || cells[at].x != p.initial_weight;
        let weight = select(0.0, cells[at].x, is_used);
        a[at] = state.x + p.l2 * weight;
        e[at] = select(0.0, 1.0 / (state.y + p.l2), is_used && state.y + p.l2 > 1e-37);
        sum += weight * weight;
    }
    leave(thread, sum);
}

// The weights become `b + given * c`. It counts those that differ from `b`.
@compute @workgroup_size(THREADS)
fn place(thread: Thread) {
    var sum = 0.0;
    for (var at = first_of(thread); at < end_of(thread); at += THREADS) {
        let weight = b[at] + p.given * c[at];
        cells[at] = vec4f(weight, 0.0, 0.0, 0.0);
        sum += f32(weight != b[at]);
    }
    leave(thread, sum);
}

// `a` becomes the weights.
@compute @workgroup_size(THREADS)
fn fetch(thread: Thread) {
    for (var at = first_of(thread); at < end_of(thread); at += THREADS) {
        a[at] = cells[at].x;
    }
}

@compute @workgroup_size(THREADS)
fn finish(thread: Thread) {
    var sum = 0.0;
    for (var at = thread.local; at < p.count; at += THREADS) {
        sum += numbers[p.partials + at];
    }
    let whole = group_sum(thread.local, vec4f(sum)).x;
    if thread.local == 0u {
        numbers[p.result] = whole;
    }
}

fn first_of(thread: Thread) -> u32 {
    return STRETCH * group_of(thread) + thread.local;
}

fn end_of(thread: Thread) -> u32 {
    return min(STRETCH * (group_of(thread) + 1u), p.len);
}

fn leave(thread: Thread, sum: f32) {
    let whole = group_sum(thread.local, vec4f(sum)).x;
    if thread.local == 0u && first_of(thread) < p.len {
        numbers[p.partials + group_of(thread)] = whole;
    }
}

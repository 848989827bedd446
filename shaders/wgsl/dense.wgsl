// One pass over a vector of weights, which reads and writes each number once. The twin is core/src/train/dense.rs.

struct Params {
    update: Update,
    // The number of weights in this part of the vector.
    len: u32,
    // How many of `firsts` and `seconds` the rule keeps.
    states: u32,
    // For `average`: the say of every weight, unless each has its own in `says`.
    share: f32,
    has_each: u32,
}

@group(1) @binding(0) var<storage, read_write> weights: array<vec4f>;
// The gradient, or for `average` the next model's weights.
@group(1) @binding(1) var<storage, read> given: array<vec4f>;
// The rule's state for each weight.
@group(1) @binding(2) var<storage, read_write> firsts: array<vec4f>;
@group(1) @binding(3) var<storage, read_write> seconds: array<vec4f>;
@group(1) @binding(4) var<storage, read> says: array<vec4f>;

// What lies past the end of a vector in its buffer may be the caller's.
fn is_inside(at: u32) -> vec4<bool> {
    return vec4u(4u * at) + vec4u(0u, 1u, 2u, 3u) < vec4u(p.len);
}

// Takes one step of the rule.
@compute @workgroup_size(THREADS)
fn update(thread: Thread) {
    let at = index_of(thread);
    if 4u * at >= p.len {
        return;
    }
    var old = Weights4(weights[at], vec4f(), vec4f());
    if p.states > 0u {
        old.first = firsts[at];
    }
    if p.states > 1u {
        old.second = seconds[at];
    }
    let next = select_weights(old, apply_rule(p.update, old, given[at]), is_inside(at));
    weights[at] = next.weight;
    if p.states > 0u {
        firsts[at] = next.first;
    }
    if p.states > 1u {
        seconds[at] = next.second;
    }
}

// Takes one more model into an average. `weights` is the mean so far, and `firsts` the sum of the says.
@compute @workgroup_size(THREADS)
fn average(thread: Thread) {
    let at = index_of(thread);
    if 4u * at >= p.len {
        return;
    }
    var say = vec4f(p.share);
    if p.has_each != 0u {
        say = says[at];
    }
    let mean = weights[at];
    let total = firsts[at] + say;
    let part = select(vec4f(1.0), say / total, total > vec4f());
    weights[at] = select(mean, mean + (given[at] - mean) * part, is_inside(at));
    firsts[at] = select(firsts[at], total, is_inside(at));
}

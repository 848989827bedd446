// The update rules, for four weights at a time. The twin is `Update::apply` in core/src/train/dense.rs,
// which documents `Update`.

const SGD = 0u;
const ADAGRAD = 1u;
const ADAM = 2u;

struct Update {
    method: u32,
    rate: f32,
    l1: f32,
    l2: f32,
    damping: f32,
    beta1: f32,
    beta2: f32,
    mean_scale: f32,
}

// Four weights, with the two floats that the rule keeps for each.
struct Weights4 {
    weight: vec4f,
    first: vec4f,
    second: vec4f,
}

// Soft thresholding: moves x toward 0 by `amount`, and no further than 0.
fn shrink(x: vec4f, amount: vec4f) -> vec4f {
    return sign(x) * max(abs(x) - amount, vec4f());
}

// Takes a step of this length, and then the proximal step of the penalties.
fn descend(u: Update, weight: vec4f, step_size: vec4f, direction: vec4f) -> vec4f {
    let moved = weight - step_size * direction;
    if u.l1 == 0.0 && u.l2 == 0.0 {
        return moved;
    }
    return shrink(moved, step_size * u.l1) / (1.0 + step_size * u.l2);
}

// Any other method is FTRL. A weight stays as it is if anything would not be finite.
fn apply_rule(u: Update, old: Weights4, gradient: vec4f) -> Weights4 {
    var next = old;
    if u.method == SGD {
        next.weight = descend(u, old.weight, vec4f(u.rate), gradient);
    } else if u.method == ADAGRAD {
        next.first += gradient * gradient;
        next.weight = descend(u, old.weight, u.rate / (sqrt(next.first) + u.damping), gradient);
    } else if u.method == ADAM {
        next.first = u.beta1 * old.first + (1.0 - u.beta1) * gradient;
        next.second = u.beta2 * old.second + (1.0 - u.beta2) * gradient * gradient;
        next.weight = descend(u, old.weight, u.rate / (sqrt(next.second) + u.damping), next.first * u.mean_scale);
    } else {
        next.second += gradient * gradient;
        let root = sqrt(next.second);
        next.first += gradient - (root - sqrt(old.second)) / u.rate * old.weight;
        let weight = -shrink(next.first, vec4f(u.l1)) / (u.l2 + (u.damping + root) / u.rate);
        next.weight = select(vec4f(), weight, abs(next.first) > vec4f(u.l1));
    }
    let exponents = bitcast<vec4u>(gradient + next.weight + next.first + next.second) & vec4u(0x7f800000u);
    return select_weights(old, next, exponents != vec4u(0x7f800000u));
}

// Returns `next` where `takes` holds, and `old` elsewhere.
fn select_weights(old: Weights4, next: Weights4, takes: vec4<bool>) -> Weights4 {
    return Weights4(select(old.weight, next.weight, takes), select(old.first, next.first, takes), select(old.second, next.second, takes));
}

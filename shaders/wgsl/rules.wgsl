// The update rules, for four weights at a time. The twin is `Update::apply` in core/src/dense.rs.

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
    boost: f32,
}

struct Moved {
    weight: vec4f,
    first: vec4f,
    second: vec4f,
}

fn shrink(x: vec4f, amount: vec4f) -> vec4f {
    return sign(x) * max(abs(x) - amount, vec4f());
}

fn descend(u: Update, weight: vec4f, stride: vec4f, direction: vec4f) -> vec4f {
    let moved = weight - stride * direction;
    if u.l1 == 0.0 && u.l2 == 0.0 {
        return moved;
    }
    return shrink(moved, stride * u.l1) / (1.0 + stride * u.l2);
}

fn apply_rule(u: Update, old: Moved, gradient: vec4f) -> Moved {
    var next = old;
    if u.method == SGD {
        next.weight = descend(u, old.weight, vec4f(u.rate), gradient);
    } else if u.method == ADAGRAD {
        next.first += gradient * gradient;
        next.weight = descend(u, old.weight, u.rate / (sqrt(next.first) + u.damping), gradient);
    } else if u.method == ADAM {
        next.first = u.beta1 * old.first + (1.0 - u.beta1) * gradient;
        next.second = u.beta2 * old.second + (1.0 - u.beta2) * gradient * gradient;
        next.weight = descend(u, old.weight, u.rate / (sqrt(next.second) + u.damping), next.first * u.boost);
    } else {
        next.second += gradient * gradient;
        let root = sqrt(next.second);
        next.first += gradient - (root - sqrt(old.second)) / u.rate * old.weight;
        let weight = -shrink(next.first, vec4f(u.l1)) / (u.l2 + (u.damping + root) / u.rate);
        next.weight = select(vec4f(), weight, abs(next.first) > vec4f(u.l1));
    }
    let exponents = bitcast<vec4u>(gradient + next.weight + next.first + next.second) & vec4u(0x7f800000u);
    return chosen(old, next, exponents != vec4u(0x7f800000u));
}

fn chosen(old: Moved, next: Moved, takes: vec4<bool>) -> Moved {
    return Moved(select(old.weight, next.weight, takes), select(old.first, next.first, takes), select(old.second, next.second, takes));
}

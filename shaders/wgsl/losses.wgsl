// The losses. The twins are in core/src/model/linear/loss/.

const SQUARED = 0u;
const LOGISTIC = 1u;
const HINGE = 2u;
const QUANTILE = 3u;
// Any other is the Poisson loss.

// The loss and its parameters, which the struct of this name in `leveret-core` documents.
struct Objective {
    loss: u32,
    threshold: f32,
    sides: vec2f,
    is_binary: u32,
}

// A loss with its first and second derivatives by the prediction.
struct Loss {
    value: f32,
    slope: f32,
    curvature: f32,
    // The part of the value whose derivative the slope is.
    share_minimized: f32,
}

fn loss_of(objective: Objective, prediction: f32, label: f32) -> Loss {
    let sides = objective.sides;
    let error = prediction - label;
    if objective.loss == SQUARED {
        let side = select(sides.x, sides.y, error > 0.0);
        return Loss(error * error * side, 2.0 * error * side, 2.0, 1.0);
    } else if objective.loss == LOGISTIC {
        let positive = (label - sides.x) / (sides.y - sides.x);
        let shares = vec2f(positive, 1.0 - positive);
        // exp(-|x|) cannot overflow, and gives the small chance without cancellation.
        let odds = exp(-abs(prediction));
        let chances = select(vec2f(1.0, odds), vec2f(odds, 1.0), prediction > 0.0) / (1.0 + odds);
        let tail = select(log(1.0 + odds), odds * (1.0 - 0.5 * odds), odds < 0.001);
        let slope = shares.y * chances.y - shares.x * chances.x;
        let value = tail + dot(shares, max(vec2f(-prediction, prediction), vec2f()));
        return Loss(value, slope, max(abs(slope) * (1.0 - abs(slope)), 0.01), 1.0);
    } else if objective.loss == HINGE {
        let margin = label * prediction;
        return Loss(max(1.0 - margin, 0.0), select(0.0, -label, margin < 1.0), 2.0, 1.0);
    } else if objective.loss == QUANTILE {
        let slope = sign(error) * select(sides.x, sides.y, error > 0.0);
        return Loss(slope * error, slope, 2.0, 1.0);
    }
    let bounded = clamp(prediction, -44.0, 44.0);
    let count = exp(bounded);
    return Loss(2.0 * (label * (log(label + 1e-6) - bounded) - (label - count)), count - label, max(count, 0.01), 0.5);
}

fn reported_loss(objective: Objective, loss: Loss, prediction: f32, label: f32) -> f32 {
    let predicted = select(-1.0, 1.0, prediction > objective.threshold);
    return select(loss.value, f32(predicted != label), objective.is_binary != 0u);
}

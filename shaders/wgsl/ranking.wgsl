// Scores every action for every context, and picks the best few. The twin is `Learner::top`.
//
// What involves only an action, or only a context, is summed once for it. Only the crosses between the two are
// summed for each pair.

struct Params {
    // The start and end in `plan` of the crosses of an action alone, of a context alone, and of both.
    action_crosses: vec2u,
    context_crosses: vec2u,
    pair_crosses: vec2u,
    actions: u32,
    contexts: u32,
    // The number of spans in a row.
    spans: u32,
    // Where the contexts' spans start in `plan`.
    context_spans: u32,
    // A slot is a hash under the mask. This part of the table starts at `first_slot`.
    mask: u32,
    first_slot: u32,
    slots: u32,
    // The hash of the bias.
    constant: u32,
    has_constant: u32,
    // For `select_best`: where it reads and writes in `entries`, how many a context has there, and how many a tile keeps.
    source: u32,
    sink: u32,
    candidates: u32,
    kept: u32,
}

struct Scored {
    score: f32,
    action: u32,
}

// In both lists of spans, the first row is empty.
@group(1) @binding(0) var<storage, read> action_terms: array<Term>;
@group(1) @binding(1) var<storage, read> action_spans: array<vec2u>;
@group(1) @binding(2) var<storage, read> context_terms: array<Term>;
@group(1) @binding(3) var<storage, read> plan: array<u32>;
@group(1) @binding(4) var<storage, read> weights: array<f32>;
// Each action's score alone, and then each context's.
@group(1) @binding(5) var<storage, read_write> sides: array<f32>;
@group(1) @binding(6) var<storage, read_write> entries: array<Scored>;

// An action and a context, each from 1, or 0 for none.
alias Row = vec2u;
// Every term is only summed, so there is no operation to tell.
alias TermOp = u32;

// Adds this part of the table to `sides`.
@compute @workgroup_size(THREADS)
fn score_alone(thread: Thread) {
    let at = index_of(thread);
    if at >= p.actions + p.contexts {
        return;
    }
    let is_context = at >= p.actions;
    let row = select(Row(at + 1u, 0u), Row(0u, at - p.actions + 1u), is_context);
    var sum = walk_crosses(row, select(p.action_crosses, p.context_crosses, is_context), 0u, 1u, 0u);
    if is_context && p.has_constant != 0u {
        sum += visit(Term(p.constant, 1.0), 0u);
    }
    sides[at] = sum + select(sides[at], 0.0, p.first_slot == 0u);
}

// Adds this part of the table to `entries`, once `sides` is whole.
@compute @workgroup_size(THREADS)
fn score_pairs(thread: Thread) {
    let at = index_of(thread);
    if at >= p.actions * p.contexts {
        return;
    }
    let pair = Row(at % p.actions, at / p.actions);
    var sum = sides[pair.x] + sides[p.actions + pair.y];
    if p.first_slot > 0u {
        sum = entries[at].score;
    }
    entries[at] = Scored(sum + walk_crosses(pair + 1u, p.pair_crosses, 0u, 1u, 0u), pair.x);
}

const TILE = 4u * THREADS;

// A score's rank among the floats, and its action.
var<workgroup> keys: array<vec2u, TILE>;

// Sorts a tile of one context's candidates with a bitonic network, and keeps its first few.
@compute @workgroup_size(THREADS)
fn select_best(thread: Thread) {
    let tiles = (p.candidates + TILE - 1u) / TILE;
    let context = group_of(thread) / tiles;
    let first = TILE * (group_of(thread) % tiles);
    for (var at = thread.local; at < TILE; at += THREADS) {
        keys[at] = vec2u(0xffffffffu);
        if context < p.contexts && first + at < p.candidates {
            keys[at] = key_of(entries[p.source + context * p.candidates + first + at]);
        }
    }
    for (var run = 2u; run <= TILE; run *= 2u) {
        for (var gap = run / 2u; gap > 0u; gap /= 2u) {
            workgroupBarrier();
            for (var pair = thread.local; pair < TILE / 2u; pair += THREADS) {
                let low = 2u * pair - (pair & (gap - 1u));
                let one = keys[low];
                let other = keys[low + gap];
                if (one.x > other.x || (one.x == other.x && one.y > other.y)) == ((low & run) == 0u) {
                    keys[low] = other;
                    keys[low + gap] = one;
                }
            }
        }
    }
    workgroupBarrier();
    // Only the last tile can have fewer than are kept.
    let left = (tiles - 1u) * p.kept + min(p.kept, p.candidates - (tiles - 1u) * TILE);
    let start = first / TILE * p.kept;
    for (var at = thread.local; at < p.kept && start + at < left && context < p.contexts; at += THREADS) {
        let rank = keys[at].x;
        entries[p.sink + context * left + start + at] = Scored(bitcast<f32>(select(~rank, rank ^ 0x80000000u, rank >= 0x80000000u)), keys[at].y);
    }
}

// Returns a key that sorts as the entry does on the processor: a score is finite whatever has overflowed, and the two zeros are one.
fn key_of(entry: Scored) -> vec2u {
    let bits = bitcast<u32>(entry.score);
    let size = bits & 0x7fffffffu;
    if size == 0u || size > 0x7f800000u {
        return vec2u(0x80000000u, entry.action);
    }
    let bounded = min(size, bitcast<u32>(1e37f));
    return vec2u(select(0x80000000u + bounded, 0x7fffffffu - bounded, bits != size), entry.action);
}

fn action_span(row: Row, span: u32) -> vec2u {
    return action_spans[row.x * p.spans + span];
}

fn context_span(row: Row, span: u32) -> vec2u {
    let at = p.context_spans + 2u * (row.y * p.spans + span);
    return vec2u(plan[at], plan[at + 1u]);
}

// A namespace that both have is one, with the action's features first.
fn span_size(row: Row, span: u32) -> u32 {
    let both = action_span(row, span) + context_span(row, span);
    return both.y - both.x;
}

fn feature(row: Row, span: u32, pick: u32) -> Term {
    let own = action_span(row, span);
    if own.x + pick < own.y {
        return action_terms[own.x + pick];
    }
    return context_terms[context_span(row, span).x + own.x + pick - own.y];
}

fn visit(term: Term, op: TermOp) -> f32 {
    let slot = (term.hash & p.mask) - p.first_slot;
    if slot >= p.slots {
        return 0.0;
    }
    return weights[slot] * term.value;
}

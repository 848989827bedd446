// A cell whose 64-bit sum is two words. Each carry is seen by the one addition that causes it, so the sum is exact.

struct Cell {
    weight: f32,
    peak: atomic<u32>,
    low: atomic<u32>,
    high: atomic<u32>,
}

fn add_to_sum(slot: u32, addend: vec2u) {
    let low = atomicAdd(&cells[slot].low, addend.x) + addend.x;
    atomicAdd(&cells[slot].high, addend.y + u32(low < addend.x));
}

fn take_sum(slot: u32) -> vec2u {
    let sum = vec2u(atomicLoad(&cells[slot].low), atomicLoad(&cells[slot].high));
    atomicStore(&cells[slot].low, 0u);
    atomicStore(&cells[slot].high, 0u);
    return sum;
}

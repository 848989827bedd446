// A cell on a device that has 64-bit atomics. It gives the bits of sum_narrow.wgsl, and waits for no answer.

struct Cell {
    weight: f32,
    peak: atomic<u32>,
    sum: atomic<u64>,
}

fn add_to_sum(slot: u32, addend: vec2u) {
    atomicAdd(&cells[slot].sum, (u64(addend.y) << 32u) | u64(addend.x));
}

fn take_sum(slot: u32) -> vec2u {
    let sum = atomicLoad(&cells[slot].sum);
    atomicStore(&cells[slot].sum, u64(0));
    return vec2u(u32(sum & u64(0xffffffff)), u32(sum >> 32u));
}

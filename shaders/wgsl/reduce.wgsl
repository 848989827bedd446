// Sums over a workgroup, along a fixed tree, so that they repeat exactly.

var<workgroup> addends: array<vec4f, THREADS>;

// Every thread must call it, and every thread gets the sum.
fn group_sum(local: u32, addend: vec4f) -> vec4f {
    addends[local] = addend;
    for (var gap = THREADS / 2u; gap > 0u; gap /= 2u) {
        workgroupBarrier();
        if local < gap {
            addends[local] += addends[local + gap];
        }
    }
    workgroupBarrier();
    return addends[0];
}

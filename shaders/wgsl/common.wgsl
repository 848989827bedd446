// What every kernel starts with. Each has its constants in `p`, and its buffers in group 1.

@group(0) @binding(0) var<uniform> p: Params;

const THREADS = 256u;

struct Thread {
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) local: u32,
}

// A dispatch is folded into two dimensions once it is past the limit of one.
fn group_of(thread: Thread) -> u32 {
    return thread.group.y * thread.groups.x + thread.group.x;
}

fn index_of(thread: Thread) -> u32 {
    return group_of(thread) * THREADS + thread.local;
}

// By the bits, since a compiler may assume that there is no infinity or NaN.
fn is_finite(x: f32) -> bool {
    return (bitcast<u32>(x) & 0x7f800000u) != 0x7f800000u;
}

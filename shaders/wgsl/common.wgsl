// What every kernel starts with. Each has its constants in `p`, and its buffers in group 1.

@group(0) @binding(0) var<uniform> p: Params;

const THREADS = 256u;

struct Thread {
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) local: u32,
}

// For a kernel whose way to a barrier depends on its workgroup. Browsers take all of a `Thread` to differ by thread.
struct Group {
    @builtin(workgroup_id) id: vec3u,
    @builtin(num_workgroups) count: vec3u,
}

// A dispatch is folded into two dimensions once it is past the limit of one.
fn number_of(group: Group) -> u32 {
    return group.id.y * group.count.x + group.id.x;
}

fn group_of(thread: Thread) -> u32 {
    return number_of(Group(thread.group, thread.groups));
}

fn index_of(thread: Thread) -> u32 {
    return group_of(thread) * THREADS + thread.local;
}

// By the bits, since a compiler may assume that there is no infinity or NaN.
fn is_finite(x: f32) -> bool {
    return (bitcast<u32>(x) & 0x7f800000u) != 0x7f800000u;
}

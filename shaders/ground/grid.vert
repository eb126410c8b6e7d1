// The vertex-only back end: one instance of a small grid for each patch.

layout(location = 0) in vec2 place;
layout(location = 1) in uvec4 record;

void main()
{
    trn_emit_vertex(record, place);
}

// A patch with no relief has the levels of its weights.

layout(vertices = 1) out;

TRN_LINK(0) flat in uvec4 trn_control_record[];
TRN_LINK(0) patch out uvec4 trn_record;

void main()
{
    uvec4 record = trn_control_record[gl_InvocationID];
    trn_set_levels(trn_outer_levels(record), trn_inner_level(record));
    trn_record = record;
}

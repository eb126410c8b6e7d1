// A patch has one control point: its record.

layout(location = 0) in uvec4 record;
TRN_LINK(0) flat out uvec4 trn_control_record;
#if TRN_RELIEF
layout(location = 1) in uint levels;
TRN_LINK(1) flat out uint trn_control_levels;
#endif

void main()
{
    trn_control_record = record;
#if TRN_RELIEF
    trn_control_levels = levels;
#endif
}

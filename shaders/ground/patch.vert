// A patch has one control point: its record.

layout(location = 0) in uvec4 record;
flat out uvec4 trn_control_record;

void main()
{
    trn_control_record = record;
}

// The test patches have no data but their numbers.

flat out int trn_control_number;

void main()
{
    trn_control_number = gl_VertexID;
}

// The test patches have no data but their numbers.

TRN_LINK(0) flat out int trn_control_number;

void main()
{
    trn_control_number = TRN_VERTEX_NUMBER;
}

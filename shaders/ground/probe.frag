// A triangle blends its corners' products linearly, and how far that is from the true product shows
// which triangle it is. In the middle of a cell x * y is 1/4 too much on a diagonal from the
// north-west, and 1/4 too little on the other. x^2 + y^2 is 1/2 too much on either, and at least 1
// in a triangle that is any longer.

TRN_LINK(0) in vec4 trn_terms;
layout(location = 0) out vec4 findings;

void main()
{
    vec2 place = trn_terms.xy;
    findings = vec4(trn_terms.z > place.x * place.y, trn_terms.w - dot(place, place) < 0.7, 0.0, 1.0);
}

package llvmpipe

// Each program is built from these sources with one of the names OPAQUE, CUTOUT, BLEND and SKY defined,
// so that opaque triangles pay for neither a discard nor a late depth test.
//
// Pictures are drawn upside down, which puts their rows in the order of an image.RGBA.
const (
	uniforms = `
uniform vec4 right, up, forward; // the camera's axes; w is the scale of each in clip space
uniform vec4 fogColour;          // w moves depth in clip space
uniform vec4 fogCurve;           // 1/half distance, power
uniform vec4 sheet;              // the sky's drift in repeats, height in repeats, 1/sin(haze)
uniform sampler2D picture;
`

	vertexSource = `
attribute vec3 position;
attribute vec2 uv;
attribute vec3 light;

#ifdef SKY
varying vec3 ray;

void main() {
	ray = forward.xyz + right.xyz * position.x / right.w + up.xyz * position.y / up.w;
	gl_Position = vec4(position.xy, 1.0, 1.0);
}
#else
varying vec2 place;
varying vec4 shade; // light that gets through the fog, and the share of fog

void main() {
	float depth = dot(position, forward.xyz);
	float halves = max(depth, 0.0) * fogCurve.x;
	float fog = fogCurve.y == 0.0 ? 1.0 - exp2(-halves) : min(1.0, 0.5 * pow(halves, fogCurve.y));
	place = uv;
	shade = vec4(light * (1.0 - fog), fog);
	gl_Position = vec4(dot(position, right.xyz) * right.w, dot(position, up.xyz) * up.w, depth * forward.w + fogColour.w, depth);
}
#endif
`

	fragmentSource = `
#ifdef SKY
varying vec3 ray;

void main() {
	vec3 clouds = texture2D(picture, ray.xy * (sheet.z / max(ray.z, 0.001)) + sheet.xy).rgb;
	float edgeOn = 1.0 - clamp(ray.z * inversesqrt(dot(ray, ray)) * sheet.w, 0.0, 1.0);
	gl_FragColor = vec4(mix(clouds, fogColour.rgb, edgeOn * edgeOn), 1.0);
}
#else
varying vec2 place;
varying vec4 shade;

void main() {
	vec4 texel = texture2D(picture, place);
#ifdef CUTOUT
	if (texel.a < 0.5) discard;
#endif
	gl_FragColor = vec4(texel.rgb * shade.rgb + fogColour.rgb * shade.a, texel.a);
}
#endif
`
)

-- A fragment shader of your own, with a uniform: a band of light sweeps over the tree.
local ej = require "ejoy2d"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local shine = ej.define_shader {
	name = "SHINE",
	fs = [[
		varying vec2 v_texcoord;
		uniform sampler2D image;
		uniform float time;
		void main() {
			vec4 texel = texture2D(image, v_texcoord);
			float light = smoothstep(0.6, 1.0, sin((gl_FragCoord.x + gl_FragCoord.y) / 60.0 - time * 4.0));
			gl_FragColor = vec4(mix(texel.rgb, vec3(texel.a), light * 0.8), texel.a); // alpha is premultiplied
		}
	]],
	uniform = { { name = "time", type = "float" } },
}

local tree, time = ej.sprite("art", "tree"), 0
tree.program = "SHINE"

ej.start {
	update = function(seconds)
		time = time + seconds
		shine.time(time)
	end,
	drawframe = function()
		ej.clear(0xff2b3350)
		tree:draw { x = 64, y = 78 }
	end,
}

-- A reflection: draws sprites into a render target, and shows that upside down through a shader.
local ej = require "ejoy2d"
local texture = require "ejoy2d.texture"

ej.define_shader {
	name = "WATER",
	fs = [[
		varying vec2 v_texcoord;
		uniform sampler2D image;
		uniform vec2 size;
		uniform float time;

		void main() {
			// Ripples crowd together toward the waterline, which is the bottom of the image.
			float depth = 1.0 - v_texcoord.y;
			float row = sqrt(depth * size.y + 4.0) * 9.0;
			float swell = sin(row * 0.37 - time + v_texcoord.x * size.x * 0.013);
			float ripple = sin(row - time * 2.0 + swell * 2.2);
			vec2 shift = vec2(ripple * 9.0, swell * 7.0) * (0.1 + depth * size.y / 320.0);
			vec4 color = texture2D(image, v_texcoord + shift / size);
			float sheen = (0.86 + 0.07 * ripple) * (1.0 - 0.45 * depth);
			gl_FragColor = vec4(color.rgb * vec3(0.86, 0.84, 1.0) * sheen, color.a);
		}
	]],
	uniform = { { name = "size", type = "float2" }, { name = "time", type = "float" } },
}

---@class showcase.Water
---@field content ejoy2d.Sprite Its origin is on the waterline.
---@field box number[] What is drawn of it: to the left, to the right and upward.
---@field squash number The reflection's share of that height.
---@field placement ejoy2d.Srt Of the content in the target.
---@field target ejoy2d.Texture
---@field mirror ejoy2d.Sprite
local Water = {}
Water.__index = Water

---Makes the target half as sharp as the window, which the ripples hide.
---@param density number Pixels to a unit of the screen.
function Water:resize(density)
	local left, right, up = table.unpack(self.box)
	local width, height = math.ceil((left + right) * density / 2), math.ceil(up * density / 2)
	local sx, sy = width / (left + right), height / up
	if self.target then
		self.target:free()
	end
	self.target = texture.target(width, height)
	self.placement = { x = left * sx, y = height, sx = sx, sy = sy }
	self.mirror = self.target:sprite()
	self.mirror.pivot_x, self.mirror.pivot_y = left * sx, height
	self.mirror.scale_x, self.mirror.scale_y = 1 / sx, -self.squash / sy
	self.mirror.program = "WATER"
	self.mirror.material:size(left + right, up)
end

---@param self showcase.Water
local function draw_content(self)
	ej.clear(0)
	self.content:draw(self.placement)
end

---@param srt ejoy2d.Srt
---@param time number In seconds.
function Water:draw(srt, time)
	self.target:draw_into(draw_content, self)
	self.mirror.material:time(time % (2 * math.pi))
	self.mirror:draw(srt)
end

---@param content ejoy2d.Sprite
---@param box number[]
---@param squash number
---@return showcase.Water
return function(content, box, squash)
	return setmetatable({ content = content, box = box, squash = squash }, Water)
end

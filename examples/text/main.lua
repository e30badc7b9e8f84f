-- Text in six writing systems: plain, outlined and turned, from 9 pixels to 200.
local ej = require "ejoy2d"
local geometry = require "ejoy2d.geometry"
local sprite = require "ejoy2d.sprite"

local GREETINGS = { "Official AVATAR", "你好，世界。", "مرحبا بالعالم", "שלום עולם 123", "नमस्ते दुनिया", "👩‍👩‍👧 🇯🇵 👍🏽 ❤️" }
local GOLD, INK = 0xffffc857, 0xff10141f

---@type ejoy2d.Sprite[]
local labels = {}

---@param x number
---@param y number
---@param style ejoy2d.LabelOptions
---@return ejoy2d.Sprite
local function add(x, y, style)
	local label = sprite.label(style)
	label:ps(x, y)
	labels[#labels + 1] = label
	return label
end

local y = 10
for _, size in ipairs { 9, 12, 15, 20 } do
	add(20, y, { size = size, text = size .. "  " .. table.concat(GREETINGS, "  ") })
	y = y + size * 1.5
end

for row, greeting in ipairs(GREETINGS) do
	local top = 56 + row * 46
	add(20, top, { size = 32, text = greeting })
	add(310, top, { size = 32, text = greeting, color = GOLD, outline_width = 2.5, outline_color = 0xff7a2e1d })
	add(590, top + 18, { size = 22, text = greeting, shadow_x = 2, shadow_y = 2 }):sr(-12)
end

add(20, 340, { size = 200, text = "A永عאक😀", outline_width = 5, outline_color = INK })

-- The same glyphs at the same size on screen, however they come by it.
add(20, 600, { size = 120, text = "Sharp" })
add(370, 600, { size = 15, text = "Sharp" }):sr(8, 8)

local story = add(790, 110, {
	width = 210,
	height = 150,
	size = 16,
	ellipsis = true,
	text = "A #[ffc857]typewriter#[stop] shows text that was laid out once, so nothing shifts. "
		.. "中文的标点不会出现在行首。What does not fit its box ends in an ellipsis, as this long tail does.",
})
local spinner = add(860, 660, { size = 20, text = "Zoom 旋转", color = GOLD, outline_width = 2 })

local ticks = 0

ej.start {
	update = function()
		ticks = ticks + 1
		story.shown = ticks % (story.length + 60)
		local scale = 1 + 0.3 * math.sin(ticks / 20)
		spinner:sr(scale, scale, ticks * 2)
	end,
	drawframe = function()
		ej.clear(0xff2b3350)
		geometry.frame(784, 104, 222, 162, 0x60ffffff)
		for _, label in ipairs(labels) do
			label:draw()
		end
	end,
}

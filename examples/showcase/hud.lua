-- The text: live statistics, a ticker that is clipped to its panel, and what the fox says.
local clock = require "ejoy2d.clock"
local ej = require "ejoy2d"
local richtext = require "ejoy2d.richtext"
local sprite = require "ejoy2d.sprite"
local tween = require "ejoy2d.tween"

local STATISTICS = "#[gold]%d#[stop] lanterns%s\n#[gold]%d#[stop] quads in #[gold]%d#[stop] draw calls\n"
	.. "#[gold]%d#[stop] KB of Lua, #[gold]%d#[stop] MB of textures"
local HINTS = {
	"Click #[gold]the sky#[stop] for a firework #[lotus]",
	"Click #[gold]the fox#[stop] to change its gear",
	"#[gold]Up#[stop] and #[gold]Down#[stop] double and halve the #[lantern]",
}

---@param name string
---@param side number
---@return table tag
local function icon(name, side)
	local picture = sprite.new("sprites", name)
	picture.clip = { -side / 2, -side / 2, side, side }
	return { type = "sprite", val = picture }
end

richtext.init_operates {
	gold = { type = "color", val = 0xffffc878 },
	lantern = icon("lantern_middle", 20),
	lotus = icon("lotus", 64),
}

local hud = { root = sprite.group() }

---@param x number
---@param y number
---@param width number
---@param height number
---@return ejoy2d.Group
local function add_panel(x, y, width, height)
	local panel = hud.root:add(sprite.group())
	local back = panel:add(sprite.new("sprites", "panel"))
	back.width, back.height = width, height
	back:ps(width / 2, height / 2)
	panel:ps(x, y)
	return panel
end

local corner = add_panel(24, 24, 340, 136)
corner:add(sprite.label { size = 26, color = 0xfffff0da, text = "Lantern night #[gold]灯火" }):ps(18, 12)
local statistics = corner:add(sprite.label { size = 17, color = 0xffd8d0f0 })
statistics:ps(18, 52)

local slot = add_panel(700, 668, 380, 36):add(sprite.group())
slot.clip = { 0, 2, 380, 32 }
local roll = slot:add(sprite.group())
local rolling = tween.to(roll, 0, { y = 0 }):loop()
for i = 0, #HINTS do -- the first comes again at the end, so that the jump back does not show
	local hint = roll:add(sprite.label { size = 18, width = 380, height = 36, align = "center", valign = "middle" })
	hint.text, hint.color, hint.y = HINTS[i % #HINTS + 1], 0xffd8d0f0, 36 * i
end
for i = 1, #HINTS do
	rolling:wait(4):to(roll, 0.5, { y = -36 * i }, "in_out_quad")
end

hud.bubble = add_panel(0, 0, 290, 40)
hud.bubble.pivot_x, hud.bubble.pivot_y = 262, 40
local speech = hud.bubble:add(sprite.label { size = 18, width = 290, height = 40, align = "center", valign = "middle" })

---Types it out.
---@param text string
function hud.say(text)
	tween.cancel(speech)
	speech.text, speech.shown = text, 0
	tween.to(speech, speech.length / 30, { shown = speech.length })
end

local second, pictures, rate, stats = os.time(), nil, "", {}

---Counts the pictures in each second of real time. The steps of `update` would not do: a host may fix them.
---@param lanterns integer
function hud.count_picture(lanterns)
	local now = os.time()
	if now ~= second then
		rate = pictures and (", #[gold]%d#[stop] frames a second"):format(pictures // (now - second)) or rate
		second, pictures = now, 0
	end
	pictures = pictures and pictures + 1
	if clock.ticks % 15 == 2 then
		ej.stats(stats)
		statistics.text = STATISTICS:format(lanterns, rate, stats.quads, stats.draw_calls,
			collectgarbage "count" // 1, stats.texture_bytes >> 20)
	end
end

return hud

-- What each scene shows over the world. A screen's origin is at the top, in the middle.
local button = require "button"
local sprite = require "ejoy2d.sprite"
local tween = require "ejoy2d.tween"

local GOLD = 0xffffd84a

local screens = {}

---@param parent ejoy2d.Group
---@param name string
---@param x number
---@param y number
---@return ejoy2d.Sprite
local function add_picture(parent, name, x, y)
	local picture = parent:add(sprite.new("sprites", name))
	picture:ps(x, y)
	return picture
end

---Its middle is at x, y. Numbers are large.
---@param parent ejoy2d.Group
---@param text string|integer
---@param x number
---@param y number
---@param size? number
---@return ejoy2d.Sprite
local function add_text(parent, text, x, y, size)
	local font = type(text) == "number" and "digits" or "letters"
	size = size or (font == "digits" and 102 or 51)
	local label = parent:add(sprite.label { text = text, font = font, size = size, width = 800, align = "center" })
	label.pivot_x, label.pivot_y, label.x, label.y = 400, size / 2, x, y
	return label
end

---@param pressed ejoy2d.Sprite
---@param is_down boolean
local function squeeze(pressed, is_down)
	tween.to(pressed, 0.15, { scale = is_down and 0.9 or 1 }, "out_back")
end

---@param parent ejoy2d.Group
---@param text? string Without one, it shows a house.
---@param x number
---@param y number
---@param on_click function
local function add_button(parent, text, x, y, on_click)
	local face = parent:add(button.new(sprite.group(), on_click, squeeze))
	add_picture(face, text and "wide_button" or "round_button", 0, 0)
	if text then
		add_text(face, text, 0, -6)
	end
	face.hit_area = text and { -120, -46, 240, 92 } or { -44, -46, 88, 92 }
	face:ps(x, y)
	tween.from(face, 0.35, { scale = 0 }, { ease = "out_back", delay = 0.4 })
end

---@param on_play function
---@return ejoy2d.Group
function screens.title(on_play)
	local screen = sprite.group()
	tween.from(add_picture(screen, "logo", 0, 170), 0.9, { y = -120 }, "out_bounce")
	add_button(screen, "PLAY", 0, 480, on_play)
	return screen
end

---@return ejoy2d.Group
function screens.ready()
	local screen = sprite.group()
	add_text(screen, "GET READY!", 0, 170).color = GOLD
	add_text(screen, "TAP OR PRESS SPACE", 0, 230, 34)
	tween.from(screen, 0.4, { y = -60, alpha = 0 }, "out_back")
	return screen
end

---@param score integer
---@return ejoy2d.Group
function screens.score(score)
	local screen = sprite.group()
	tween.from(add_text(screen, score, 0, 90), 0.35, { scale = 1.6, color = GOLD }, "out_back")
	return screen
end

---@param card ejoy2d.Group
---@param score integer
local function add_medal(card, score)
	local medal = add_picture(card, score >= 25 and "gold" or score >= 10 and "silver" or "bronze", -170, -12)
	if score == 0 then
		medal.color = 0x20000000
	else
		tween.from(medal, 0.5, { scale = 0, rotation = -120 }, { ease = "out_back", delay = 0.5 })
	end
end

---@param result { score: integer, best: integer, is_record: boolean }
---@param on_retry function
---@param on_home function
---@return ejoy2d.Group
function screens.game_over(result, on_retry, on_home)
	local screen = sprite.group()
	local shade = screen:add(sprite.rectangle(1280, 720, 0x703a2144))
	shade.x = -640
	tween.from(shade, 0.5, { alpha = 0 })
	local card = screen:add(sprite.group())
	local panel = add_picture(card, "panel", 0, 0)
	panel.width, panel.height = 560, 240
	add_medal(card, result.score)
	add_text(card, "SCORE", -10, -52, 34).color = 0xffffb27a
	add_text(card, result.score, -10, 20)
	add_text(card, result.is_record and "NEW BEST" or "BEST", 160, -52, 34).color = 0xffffb27a
	add_text(card, result.best, 160, 20).color = GOLD
	card.y = 310
	tween.from(card, 0.5, { y = 860 }, "out_back")
	tween.from(add_text(screen, "GAME OVER", 0, 130, 68), 0.6, { y = -40 }, "out_bounce")
	add_button(screen, "AGAIN", 54, 500, on_retry)
	add_button(screen, nil, -130, 500, on_home)
	return screen
end

return screens

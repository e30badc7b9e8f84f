-- Buttons on top of `test`. A press belongs to its button until the finger lifts, and clicks only if it lifts there.
local button = {}

---@class example.Button
---@field on_click fun(sprite: ejoy2d.Sprite)
---@field on_press fun(sprite: ejoy2d.Sprite, is_down: boolean)

---@type table<integer, { sprite: ejoy2d.Sprite, is_down: boolean }>
local presses = {} -- by finger

---@param sprite ejoy2d.Sprite
---@param is_down boolean
local function darken(sprite, is_down)
	sprite.color = is_down and 0xffb8b8b8 or 0xffffffff
end

---Makes any sprite a button.
---@generic T: ejoy2d.Sprite
---@param sprite T
---@param on_click fun(sprite: ejoy2d.Sprite)
---@param on_press? fun(sprite: ejoy2d.Sprite, is_down: boolean) Shows it down or up. By default it darkens.
---@return T sprite
function button.new(sprite, on_click, on_press)
	local node = sprite --[[@as ejoy2d.Sprite]]
	node.message = true
	node.usr_data.button = { on_click = on_click, on_press = on_press or darken }
	return sprite
end

---@param sprite ejoy2d.Sprite
---@return boolean
local function is_held(sprite)
	for _, press in pairs(presses) do
		if press.sprite == sprite then
			return true
		end
	end
	return false
end

---Call it from `touch`.
---@param root ejoy2d.Sprite The tree that holds the buttons.
---@param what ejoy2d.Touch
---@param x number
---@param y number
---@param id integer
---@param srt? ejoy2d.Srt As given to `draw`.
---@return boolean taken Whether the touch is a button's, and so not the game's.
function button.touch(root, what, x, y, id, srt)
	local hit = root:test(x, y, srt)
	if what == "BEGIN" and hit and hit.usr_data.button then
		if is_held(hit) then
			return true
		end
		presses[id] = { sprite = hit, is_down = false }
	end
	local press = presses[id]
	if not press then
		return false
	end

	local sprite, has_lifted = press.sprite, what == "END" or what == "CANCEL"
	local handlers = sprite.usr_data.button --[[@as example.Button]]
	local is_down = hit == sprite and not has_lifted
	presses[id] = not has_lifted and press or nil
	if is_down ~= press.is_down then
		press.is_down = is_down
		handlers.on_press(sprite, is_down)
	end
	if what == "END" and hit == sprite then
		handlers.on_click(sprite)
	end
	return true
end

return button

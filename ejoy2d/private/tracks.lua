-- Turns one step of a tween into tracks. C moves a sprite's numbers itself; for any other field it
-- reports the progress, which a function made here applies.
local check_options = require "ejoy2d.private.check_options" "ease, delay, parallel"
local private = require "ejoy2d.private.tween"
local sprite = require "ejoy2d.sprite"

local tracks = { TO = 0, FROM = 1, BY = 2 }

-- As in property.h.
local OF_ANY_SPRITE = { x = 0, y = 1, scale_x = 2, scale_y = 3, rotation = 4, pivot_x = 5, pivot_y = 6, z = 7,
	alpha = 8, color = 9, additive = 10 }
local OF_PICTURES = { width = 11, height = 12, fill = 13, fill_angle = 14 }
local PICTURE, POLYGON = 1, 3
local SPRITE_TYPE = getmetatable(sprite.proxy())

---@type table<string, integer[]> A curve and an ease, as in tween.h.
local EASES = { linear = { 0, 0 } }
for curve, name in ipairs { "quad", "cubic", "quart", "sine", "expo", "circ", "back", "elastic", "bounce" } do
	for ease, prefix in ipairs { "out_", "in_", "in_out_" } do
		EASES[prefix .. name] = { curve, ease - 1 }
	end
end

---@class ejoy2d.private.Step
---@field target any
---@field motion integer
---@field seconds number
---@field delay number
---@field ease integer[]
---@field parallel? boolean
---@field is_first? boolean No step comes before it.

---@alias ejoy2d.private.Mover fun(progress: number, begins: boolean, is_on_way_back: boolean)

---@param value any
---@param what string
---@return number
local function check_number(value, what)
	if type(value) ~= "number" or value - value ~= 0 then
		error(("%s is %s, not a finite number"):format(what, tostring(value)), 0)
	end
	return value
end

---@param target any
---@param motion integer
---@param seconds any
---@param options any
---@return ejoy2d.private.Step
function tracks.step(target, motion, seconds, options)
	options = type(options) == "table" and options or { ease = options }
	check_options(options)
	local ease = EASES[options.ease or "linear"]
	if not ease then
		error(('the ease is "linear" or like "in_quad", "out_back" and "in_out_sine", not %s'):format(options.ease), 0)
	end
	return { target = target, motion = motion, ease = ease, parallel = options.parallel,
		seconds = check_number(seconds, "the time"), delay = check_number(options.delay or 0, "the delay") }
end

---@param id integer
---@param step ejoy2d.private.Step
---@param target ejoy2d.Sprite|integer
---@param property? integer
---@param value? number
function tracks.add(id, step, target, property, value)
	private.add(id, target, property or 0, step.motion, value or 0, step.seconds, step.delay, step.ease[1], step.ease[2],
		step.parallel)
	step.parallel = true
end

---@param target any
---@param key any
---@return integer? property Nil unless C moves it.
function tracks.property(target, key)
	if getmetatable(target) == SPRITE_TYPE then
		return OF_ANY_SPRITE[key] or (target.type == PICTURE or target.type == POLYGON) and OF_PICTURES[key] or nil
	end
end

---Checks the values, and splits those of a sprite that stand for two.
---@param target any
---@param values any
---@return table<any, number>
function tracks.goals(target, values)
	if type(target) ~= "table" and type(target) ~= "userdata" then
		error("the target is a sprite or a table, not " .. tostring(target), 0)
	elseif type(values) ~= "table" then
		error("the values are a table, not " .. tostring(values), 0)
	end
	local goals, is_sprite = {}, getmetatable(target) == SPRITE_TYPE
	for key, value in pairs(values) do
		goals[key] = check_number(value, "the value for " .. tostring(key))
		if not tracks.property(target, key) and not (is_sprite and key == "scale") then
			check_number(target[key], "the target's " .. tostring(key))
		end
	end
	if is_sprite then
		goals.scale, goals.scale_x, goals.scale_y = nil, goals.scale_x or goals.scale, goals.scale_y or goals.scale
		goals.alpha = goals.alpha or goals.color and goals.color // 0x1000000 % 256
	end
	return goals
end

---Does for a field what C does for a sprite's number.
---@param step ejoy2d.private.Step
---@param key any
---@param value number
---@param claims table<any, function> Which mover has each of the target's fields.
---@param accumulates fun(): boolean
---@return ejoy2d.private.Mover
function tracks.mover(step, key, value, claims, accumulates)
	local target, motion = step.target, step.motion
	local from, to, claimed_early
	local function move(progress, begins)
		if begins then
			claims[key], claimed_early = claimed_early and claims[key] or move, false
			if not from or motion == tracks.BY and accumulates() then
				from = check_number(target[key], "the target's " .. tostring(key))
				to = motion == tracks.BY and from + value or value
			end
		end
		if from and claims[key] == move then
			target[key] = progress == 1 and to or progress == 0 and from or from + (to - from) * progress
		end
	end
	if motion == tracks.FROM then
		from, to = value, target[key]
		move(0, true)
	end
	if step.is_first and step.delay == 0 then
		claims[key], claimed_early = move, true
	end
	return move
end

return tracks

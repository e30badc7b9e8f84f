-- The bird: how it moves, and what flies off it.
local sprite = require "ejoy2d.sprite"
local tween = require "ejoy2d.tween"
local world = require "world"

local GRAVITY, FLAP_SPEED = 2300, 680

local body = world.root:add(sprite.group())
local flying = body:add(sprite.new("sprites", "bird"))
local dazed = body:add(sprite.new("sprites", "dazed"))
flying:play()

local bird = { body = body, RADIUS = 25 }
local speed = 0 -- downward

---@param name string
---@param count integer
function bird.scatter(name, count)
	local emitter = sprite.new("sprites", name, { seed = math.floor(body.y), emitting = false, remove = true })
	world.root:add(emitter):ps(body.x, body.y)
	emitter --[[@as ejoy2d.Emitter]]:burst(count)
end

---Glides to a place, and bobs there.
---@param x number
---@param y number
function bird.hover(x, y)
	tween.cancel(body)
	flying.visible, dazed.visible = true, false
	tween.to(body, 0.5, { x = x, y = y, rotation = 0, scale = 1 }, "out_cubic"):on_end(function()
		tween.by(body, 0.5, { y = 16 }, "in_out_sine"):yoyo()
	end)
end

---@param x number
function bird.take_off(x)
	tween.cancel(body)
	tween.to(body, 0.2, { x = x })
end

function bird.flap()
	speed = -FLAP_SPEED
	flying:sr(0.8, 1.2)
	tween.to(flying, 0.3, { scale_x = 1, scale_y = 1 }, "out_back")
	bird.scatter("puffs", 5)
end

function bird.crash()
	speed = -320
	flying.visible, dazed.visible = false, true
	bird.scatter("feathers", 16)
end

---@param seconds number
---@return boolean has_landed
function bird.fall(seconds)
	local lowest = world.GROUND - bird.RADIUS
	speed = speed + GRAVITY * seconds
	body.y = math.max(-bird.RADIUS, math.min(body.y + speed * seconds, lowest))
	local tilt = math.max(-25, math.min(speed / 10, 80))
	body.rotation = body.rotation + (tilt - body.rotation) * 14 * seconds
	return body.y == lowest
end

return bird

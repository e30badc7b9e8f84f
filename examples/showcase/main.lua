-- Lantern night: one scene that uses most of the library. sprites.lua describes what moves by itself.
local ej = require "ejoy2d"
local simplepackage = require "ejoy2d.simplepackage"
local sprite = require "ejoy2d.sprite"
local texture = require "ejoy2d.texture"
local tween = require "ejoy2d.tween"
local window = require "ejoy2d.window"

local folder = arg[0]:match "^.*[/\\]" or ""
package.path = folder .. "?.lua;" .. package.path

local WIDTH, HEIGHT, WATERLINE = 1280, 720, 470
window.set { title = "Lantern night", width = 960, height = 540, resolution = { WIDTH, HEIGHT } }
require("ejoy2d.clock").rate = "variable"
simplepackage.load { pattern = folder .. "packed/?", "sprites" }

local hud = require "hud"
local new_lanterns = require "lanterns"
local new_water = require "water"

---@param parent ejoy2d.Group
---@param name string
---@param x number
---@param y number
---@param scale? number
---@return ejoy2d.Sprite
local function place(parent, name, x, y, scale)
	local made = parent:add(sprite.new("sprites", name))
	made:ps(x, y, scale or 1)
	return made
end

-- All that is far away and still. Its y is 0 at the waterline.
local landscape = sprite.group()
place(landscape, "sky", WIDTH / 2, -WATERLINE / 2):sr(WIDTH / 4 + 1, WATERLINE / 250 + 0.01)
for i = 1, 400 do
	place(landscape, "star", i * i * 7.31 % WIDTH, i * 0.7 - WATERLINE, 0.3 + i * i % 7 / 16).alpha = 255 - i * 0.55
end
place(landscape, "moon", 1085, -268)
place(landscape, "peaks", WIDTH / 2, -150)
place(landscape, "hill", WIDTH / 2, -148)

-- The far side, from back to front.
local far_side = sprite.group()
local backdrop, fireworks = far_side:add(sprite.group()), far_side:add(sprite.group())
local swarms = {
	new_lanterns("lantern_far", 1600, 0.006),
	new_lanterns("lantern_far", 500, 0.008),
	new_lanterns("lantern_middle", 160, 0.011),
	new_lanterns("lantern_near", 12, 0.018),
}
local farthest = far_side:add(swarms[1].group)
far_side:add(swarms[2].group)
far_side:add(swarms[3].group)
place(far_side, "shore", WIDTH / 2, -150)
far_side:add(swarms[4].group)

---Flattens the landscape into one picture. Without a GPU, each layer of pixels takes its share of the frame.
---@param density number Pixels to a unit of the screen.
local function paint_backdrop(density)
	local target = texture.target(math.ceil(WIDTH * density), math.ceil(WATERLINE * density), { filter = "nearest" })
	target:draw_into(function() landscape:draw { y = WATERLINE * density, scale = density } end)
	backdrop:clear()
	backdrop:add(target:sprite()):ps(0, -WATERLINE, 1 / density)
end

-- Each animation in the tree plays at its own speed.
local boat = sprite.new("sprites", "boat")
boat.clip = { -200, -270, 450, 270 } -- what is above the water
local fox = boat.deck.fox
boat:play(nil, { speed = 0.7 })
fox:play()
fox.head.eyes:play()
local mooring = { x = 400, y = 628 }
tween.by(mooring, 14, { x = 70 }, "in_out_sine"):yoyo()

local near_side = sprite.group()
for i, at in ipairs { { 700, 530 }, { 1010, 552 }, { 140, 560 }, { 830, 596 }, { 960, 630 } } do
	local lotus = place(near_side, "lotus", at[1], at[2], (at[2] - 440) / 170)
	tween.by(lotus, 1.6 + i * 0.2, { x = 6, y = 3, rotation = 2 }, "in_out_sine"):yoyo()
end
for i = 1, 12 do
	local reed = place(near_side, "reed", (i * 22 - 130) % WIDTH, 730 + i * 37 % 60, 1.2 - math.abs(i - 6) * 0.07)
	reed.rotation = i * 53 % 20 - 14
	tween.by(reed, 1.8 + i % 4 * 0.3, { rotation = 5 }, "in_out_sine"):yoyo()
end
tween.by(place(near_side, "branch", WIDTH + 10, -6), 3, { rotation = 2 }, "in_out_sine"):yoyo()

local GEAR = {
	{ item = sprite.new("sprites", "gear/lamp"), words = "One #[gold]wish#[stop] for every #[lantern]" },
	{ item = sprite.new("sprites", "gear/sparkler"), words = "#[ff9db4]元宵节快乐！#[stop] Mind the #[gold]sparks" },
	{ item = sprite.new("sprites", "gear/parasol"), words = "In case it rains #[ff9db4]petals #[lotus]" },
}
GEAR[2].item.tip = sprite.new("sprites", "sparks", { seed = 1 })
local held = 0

local function change_gear()
	held = held % #GEAR + 1
	local gear = GEAR[held].item
	fox.arm.hand = gear
	gear:play()
	gear.scale = 0
	tween.to(gear, 0.4, { scale = 1 }, "out_back")
	hud.say(GEAR[held].words)
end

local FIREWORK_COLORS = { 0xff70e0ff, 0xffff70b0, 0xffb0ff90, 0xffb090ff }
local launched = 0

---@param x number On the screen.
---@param y number
local function launch_firework(x, y)
	launched = launched + 1
	local firework = fireworks:add(sprite.new("sprites", "firework", { seed = launched, emitting = false, remove = true }))
	firework:ps(x, y - WATERLINE)
	firework.color = FIREWORK_COLORS[launched % #FIREWORK_COLORS + 1]
	firework --[[@as ejoy2d.Emitter]]:burst(400)
	local flash = place(fireworks, "glow", x, y - WATERLINE, 5)
	flash.color, flash.blend = firework.color, "add"
	tween.to(flash, 0.7, { alpha = 0 }, "out_quad"):on_end(function() fireworks:remove(flash) end)
end

change_gear()
tween.wait(7):call(change_gear):loop()
tween.wait(0.2):call(function()
	launch_firework(460 + launched * 347 % 460, 170 + launched * 61 % 70)
end):wait(3):loop()

local lake = new_water(far_side, { 0, WIDTH, WATERLINE }, (HEIGHT - WATERLINE) / WATERLINE)
local wake = new_water(boat, { 200, 250, 270 }, 0.5)
local SHORE = { y = WATERLINE }
local time, lanterns = 0, 0
local game = {}

function game.on_resize()
	local density = math.min(window.pixel_width / WIDTH, window.pixel_height / HEIGHT)
	paint_backdrop(density)
	lake:resize(density)
	wake:resize(density)
end

---@param seconds number
function game.update(seconds)
	time, lanterns = time + seconds, 0
	for _, swarm in ipairs(swarms) do
		swarm:place(time)
		lanterns = lanterns + swarm.group.count
	end
	hud.bubble.x, hud.bubble.y = fox.head.voice:locate(mooring)
end

function game.drawframe()
	far_side:draw(SHORE)
	farthest.visible = false -- the ripples would all but hide them
	lake:draw(SHORE, time)
	farthest.visible = true
	boat:draw(mooring)
	wake:draw(mooring, time)
	near_side:draw()
	hud.root:draw()
	hud.count_picture(lanterns)
end

---@param what ejoy2d.Touch
---@param x number
---@param y number
function game.touch(what, x, y)
	if what == "BEGIN" and boat:test(x, y, mooring) then
		change_gear()
	elseif what == "BEGIN" and y < WATERLINE then
		launch_firework(x, y)
	end
end

---@param what string
---@param key string
function game.on_key(what, key)
	local count = farthest.count
	if what == "DOWN" and (key == "up" or key == "down") then
		swarms[1]:set_count(key == "up" and math.min(count * 2, 102400) or math.max(count // 2, 200))
	elseif what == "DOWN" and key == "f11" then
		window.fullscreen = not window.fullscreen
	elseif what == "DOWN" and key == "escape" then
		ej.quit()
	end
end

ej.start(game)

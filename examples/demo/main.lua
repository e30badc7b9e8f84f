-- A valley at dusk. valley.lua describes what moves by itself; this file adds text, sparks and clicks.
local ej = require "ejoy2d"
local particle = require "ejoy2d.particle.c"
local simplepackage = require "ejoy2d.simplepackage"
local sprite = require "ejoy2d.sprite"

local folder = arg[0]:match "^.*[/\\]" or ""
simplepackage.load { pattern = folder .. "?", "valley" }

local STEP, GLOW_SIDE, FLASH_TICKS = 1 / 30, 64, 15
local GL_ONE = 1

local SPARKS = {
	maxParticles = 130, duration = 2.2, particleLifespan = 1.6, particleLifespanVariance = 0.5,
	angle = 270, angleVariance = 50, speed = 60, speedVariance = 30, gravityx = 35, gravityy = -45,
	sourcePositionVariancex = 10, startParticleSize = 13, startParticleSizeVariance = 7, finishParticleSize = 3,
	startColorRed = 1, startColorGreen = 0.8, startColorBlue = 0.35, startColorAlpha = 1,
	finishColorRed = 1, finishColorGreen = 0.35, finishColorBlue = 0.2, finishColorAlpha = 0.4,
	blendFuncSource = GL_ONE, blendFuncDestination = GL_ONE,
	positionType = 2, -- they stay behind when the emitter moves
}

local scene = ej.sprite("valley", "scene")
local glow = ej.sprite("valley", "glow")

local title = sprite.label { size = 60, text = "Evening flight", color = 0xfffff1d6 }
local subtitle = sprite.label { size = 24, text = "Click a balloon · 点一下热气球", color = 0xffffc9a8 }
title:ps(56, 44)
subtitle:ps(60, 122)

-- Named children are fields of their parent.
local news = scene.ticker.news
news.text = "#[ffc857]Sprites#[stop] in trees 精灵树 · #[ffc857]Particles#[stop] on anchors 粒子 · "
	.. "#[ffc857]Text#[stop] in a clipping panel 裁剪"
local news_width = news:text_size()

---@class demo.Flight
---@field sparks ejoy2d.ParticleSystem
---@field flash integer Ticks left of the glow that follows a click.

---@type table<ejoy2d.Sprite, demo.Flight>
local flights = {}

for _, balloon in ipairs { scene.far, scene.middle, scene.near } do
	local sparks = particle.new(SPARKS)
	balloon.message = true -- so that `test` answers with it
	balloon.basket.visible = true
	balloon.basket:anchor_particle(sparks, glow)
	flights[balloon] = { sparks = sparks, flash = 0 }
end

---@param flight demo.Flight
local function celebrate(flight)
	particle.reset(flight.sparks)
	flight.flash = FLASH_TICKS
end

local ticks = 0
local game = {}

function game.update()
	ticks = ticks + 1
	scene:recursion_frame(ticks)
	news:ps(436 - (ticks * 2 + 254) % (news_width + 436), 0)
	if ticks % 300 == 30 then
		celebrate(flights[scene.near])
	end
	for balloon, flight in pairs(flights) do
		-- An anchor remembers where it was last drawn.
		particle.update(flight.sparks, STEP, balloon.basket.world_matrix, GLOW_SIDE)
		flight.flash = math.max(flight.flash - 1, 0)
		balloon.additive = flight.flash * 0x080602
	end
end

function game.drawframe()
	ej.clear(0xff14142e)
	scene:draw()
	title:draw()
	subtitle:draw()
end

---@param what ejoy2d.Touch
---@param x number
---@param y number
function game.touch(what, x, y)
	local flight = what == "BEGIN" and flights[scene:test(x, y)]
	if flight then
		celebrate(flight)
	end
end

ej.start(game)

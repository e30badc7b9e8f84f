local art = require "support.art"
local expect = require "support.expect"
local geometry = require "ejoy2d.geometry"
local renderbuffer = require "ejoy2d.renderbuffer"
local screen = require "support.screen"

local function freeze(sprite)
	local buffer = renderbuffer.new()
	assert.is_true(buffer:add(sprite))
	buffer:upload()
	return buffer
end

describe("a render buffer", function()
	it("holds quads as they stood, and draws them scaled and then moved", function()
		local square = art.square()
		square:ps(5, 10)
		local buffer = freeze(square)
		square:ps(100, 100)
		square.visible = false
		expect.ink({ 25, 40, 35, 50 }, function() buffer:draw(20, 30) end)
		expect.ink({ 30, 50, 50, 70 }, function() buffer:draw(20, 30, 2) end)
	end)

	it("keeps colour and additive", function()
		local square = art.square()
		square.color, square.additive = 0x80ff0000, 0x004000
		local buffer = freeze(square)
		local picture = screen.capture(function() buffer:draw(0, 0) end, 0x0000ff)
		expect.color(0x80407f, picture:at(5, 5))
		assert.equal(0, picture:distance(screen.show(square, nil, 0x0000ff)))
	end)

	it("keeps quads that were off the screen", function()
		local square = art.square()
		square:ps(5000, -5000)
		local buffer = freeze(square)
		expect.ink({ 10, 20, 20, 30 }, function() buffer:draw(-4990, 5020) end)
	end)

	it("takes 20,000 quads from 12 textures", function()
		local dots, buffer = {}, renderbuffer.new()
		for i = 1, 12 do
			dots[i] = art.picture(art.solid(i * 0x151005), art.quad(0, 0, 1, 1))
		end
		for i = 0, 19999 do
			local dot = dots[i // 50 % 12 + 1]
			dot:ps(i % 200, i // 200)
			buffer:add(dot)
		end
		buffer:upload()
		expect.pixels(screen.capture(function() buffer:draw(7, 9) end), 7, 9, 200, 100, function(x, y)
			return ((y * 200 + x) // 50 % 12 + 1) * 0x151005
		end)
	end)

	it("keeps its turn among sprites, and obeys the clip", function()
		local square, red = art.square(), freeze(art.square(art.solid(0xff0000)))
		local picture = screen.capture(function()
			square:draw()
			geometry.scissor(0, 0, 100, 5)
			red:draw(5, 0)
			geometry.scissor()
			square:draw { x = 10 }
		end)
		expect.pixels(picture, 0, 0, 20, 10, function(x, y) return x >= 5 and x < 10 and y < 5 and 0xff0000 or 0xffffff end)
	end)

	it("is drawn even if it is collected before the frame ends", function()
		expect.ink({ 3, 4, 13, 14 }, function()
			freeze(art.square()):draw(3, 4)
			collectgarbage()
		end)
	end)

	it("draws nothing when it is empty", function()
		local buffer = renderbuffer.new()
		buffer:upload()
		expect.ink({}, function() buffer:draw(0, 0) end)
	end)
end)

describe("a render buffer with a texture that was unloaded", function()
	it("skips that texture's quads under any blend, and draws the others", function()
		local shader, gone = require "ejoy2d.shader", art.solid(0xff0000)
		local buffer = renderbuffer.new()
		for i, texture in ipairs { gone, art.WHITE, gone, art.WHITE } do
			local square = art.square(texture)
			square:ps(i * 10, 0)
			buffer:add(square)
		end
		require("ejoy2d.ppm").unload(gone)
		local picture = screen.capture(function()
			shader.blend(1, 0)
			buffer:draw(0, 0)
			shader.blend()
		end, 0x123456)
		assert.same({ 0x123456, 0xffffff, 0x123456, 0xffffff },
			{ picture:at(15, 5), picture:at(25, 5), picture:at(35, 5), picture:at(45, 5) })
	end)
end)

local child = require "support.child"
local play = require "tests.examples.play"
local scratch = require "support.scratch"
local texture = require "ejoy2d.texture"

-- The statistics, the fox's words and the ticker, in a window of 480x270.
local TEXT = { { 16, 8, 136, 56 }, { 48, 144, 168, 168 }, { 248, 248, 416, 264 } }

local function run(input, frames)
	return play.run("showcase", { input = input, frames = frames, size = "480x270" })
end

describe("the showcase", function()
	it("draws thousands of sprites in a few calls, and mirrors them", function()
		local result = run(nil, 30)
		assert.is_true(result.quads > 3500 and result.draw_calls < 20, result.err)
		play.expect_picture("showcase", result.picture, TEXT)
	end)

	it("changes the fox's gear, launches a firework and doubles the lanterns", function()
		local result = run("1 click 150 200\n3 click 150 200\n5 click 170 80\n28 key press up\n", 30)
		assert.is_true(result.quads > 6500, result.err)
		play.expect_picture("showcase_played", result.picture, TEXT)
	end)

	it("is what `make run` renders without a display", function()
		local build = scratch.folder()
		child.output(child.shell(("ln -s %s %s"):format(scratch.quote(child.EJ2D), scratch.quote(build))))
		local said = child.output(child.ej2d(scratch.quote(build), { program = "tools/demo" }))
		assert.truthy(said:find(build .. "/demo.png", 1, true))
		assert.same({ 960, 540 }, { texture.load(build .. "/demo.png"):size() })
	end)
end)

local child = require "support.child"
local play = require "tests.examples.play"
local scratch = require "support.scratch"
local texture = require "ejoy2d.texture"

-- Something of everything, so that each callback runs.
local INPUT = [[
2 mouse down left 160 120
3 motion 170 130
4 mouse up left 170 130
4 wheel 0 -1
5 key press right
5 text A
]]

local NUMBERED = {}
for path in child.output(child.shell "ls examples/basics/[0-9]*.lua"):gmatch "[^\n]+" do
	NUMBERED[#NUMBERED + 1] = path
end

local function count_colors(path)
	local rgba, seen, count = texture.load(path):read(), {}, 0
	for at = 1, #rgba, 4 * 3 do
		local color = string.unpack("I3", rgba, at)
		count, seen[color] = count + (seen[color] and 0 or 1), true
	end
	return count
end

describe("the example", function()
	for _, path in ipairs { "examples/demo/main.lua", "examples/text/main.lua", table.unpack(NUMBERED) } do
		it(path .. " runs and draws", function()
			local folder = scratch.folder { ["input.txt"] = INPUT }
			local options = "--headless --size 320x240 --frames 10 --input input.txt --screenshot end.png "
			local result = child.ej2d(options .. scratch.quote(play.ROOT .. "/" .. path), { folder = folder })
			assert.equal("", child.output(result))
			-- A background and black bars are two.
			assert.is_true(count_colors(folder .. "/end.png") > 2)
		end)
	end
end)

describe("the list of examples", function()
	it("has every numbered one, and no link that leads nowhere", function()
		local linked = {}
		for path in scratch.read("examples/README.md"):gmatch "%]%(([^)]*)%)" do
			assert(io.open("examples/" .. path)):close()
			linked["examples/" .. path] = true
		end
		for _, path in ipairs(NUMBERED) do
			assert.is_true(linked[path], path)
		end
	end)
end)

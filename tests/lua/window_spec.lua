local child = require "support.child"
local scratch = require "support.scratch"

-- A red button at 40, 30, which turns green when it is hit.
local GAME = [[
	local ej, spritepack = require "ejoy2d", require "ejoy2d.spritepack"
	require("ejoy2d.ppm").save("white", "RGB8", 1, 1, { 255, 255, 255 })
	spritepack.init("p", ej.load_texture "white", spritepack.pack {
		{ type = "picture", id = 0, { src = { 0, 0, 20, 0, 20, 20, 0, 20 } } },
	})
	local button, game = ej.sprite("p", 0), {}
	button:ps(40, 30)
	button.color = 0xffff0000
	function game.drawframe()
		ej.clear(0xff000080)
		button:draw()
	end
	ej.start(game)
	-- It is looked up at each event, so this is not too late.
	function game.touch(what, x, y, id)
		print(("%s %g %g %d"):format(what, x, y, id))
		if what == "BEGIN" and button:test(x, y) then
			button.color = 0xff00ff00
		end
	end]]

-- 0xRRGGBB from a dump of a 24-bit window.
local function pixel_of(dump, x, y)
	local header = { (">" .. ("I4"):rep(20)):unpack(dump) }
	local size, is_big_endian, bits, stride, colors = header[1], header[8] == 1, header[12], header[13], header[20]
	local format = (is_big_endian and ">I" or "<I") .. bits // 8
	return format:unpack(dump, size + colors * 12 + y * stride + x * bits // 8 + 1) & 0xffffff
end

describe("a real window", function()
	local server, display

	setup(function()
		server = child.start "exec Xvfb -displayfd 1 -screen 0 320x240x24 -nolisten tcp -noreset"
		display = "DISPLAY=:" .. child.await("Xvfb", function() return server.output():match "%f[^\n\0](%d+)\n" end)
	end)

	teardown(function()
		server.stop()
	end)

	local function tool(command)
		return child.shell(display .. " " .. command)
	end

	for kind, variables in pairs(child.CONTEXTS) do
		it("delivers a click on a sprite, and shows the change, on " .. kind, function()
			local title = scratch.name() .. ".lua"
			local game = child.start(child.command("--size 160x120 " .. title,
				{ folder = scratch.folder { [title] = GAME }, env = display .. " " .. variables }))
			finally(game.stop)
			local window = child.await("the window", function()
				return tool("xdotool search --onlyvisible --name " .. title).out:match "%d+"
			end)
			local function await_button(color)
				return child.await(("a button of %06x"):format(color), function()
					local dump = tool("xwd -silent -id " .. window)
					return dump.status == 0 and pixel_of(dump.out, 50, 40) == color and dump.out
				end)
			end

			local dump = await_button(0xff0000)
			assert.same({ 0x000080, 0xff0000 }, { pixel_of(dump, 39, 29), pixel_of(dump, 40, 30) })
			local moves = "mousemove 0 0 click 3 mousemove --window W 50 40 mousedown 1 mousemove --window W 55 42 mouseup 1"
			child.output(tool("xdotool " .. moves:gsub("W", window)))
			await_button(0x00ff00)
			child.await("the release", function() return game.output():find "END" end)
			assert.equal(0, game.stop(), game.output())
			assert.equal("BEGIN 50 40 0\nMOVE 55 42 0\nEND 55 42 0\n", game.output():match "BEGIN.*")
			assert.not_matches("MOVE.*BEGIN", game.output())
		end)
	end
end)

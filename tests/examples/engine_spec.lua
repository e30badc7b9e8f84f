local child = require "support.child"
local play = require "tests.examples.play"
local scratch = require "support.scratch"

local FLAPPY = play.ROOT .. "/examples/flappy"
local ENGINE, TAPPED_ENGINE = os.getenv "BUILD" .. "/engine", os.getenv "BUILD" .. "/tests/engine-with-tap"

-- Runs flappy in a small window, and presses the space bar at each frame on which the recording flaps.
local REPLAY = ([[
	local clock, ej = require "ejoy2d.clock", require "ejoy2d"
	local start, presses = ej.start, {}
	for frame, event in (%q):gmatch "\n(%%d+) +(%%a+ %%w+)" do
		presses[tonumber(frame)] = event ~= "touch end"
	end
	function ej.start(game)
		local update = game.update
		function game.update(seconds)
			update(seconds)
			if presses[clock.ticks + 1] then game.on_key("DOWN", "space") end
		end
		require("ejoy2d.window").set { width = 160, height = 90 }
		start(game)
	end
	arg[0], package.path = %q, %q .. package.path
	dofile(arg[0])
]]):format(scratch.read "tests/examples/flappy.txt", FLAPPY .. "/main.lua", FLAPPY .. "/?.lua;")

-- Whether some 64 samples of a sound are in the mixer's output, where no other sound lay over them.
local function was_heard(name, mixed)
	local wave = scratch.read(("%s/sounds/%s.wav"):format(FLAPPY, name))
	for at = 45 + 512, #wave * 3 // 4, 512 do
		if mixed:find(wave:sub(at, at + 127), 1, true) then
			return true
		end
	end
end

describe("the example engine", function()
	local server, display, home

	setup(function()
		server = child.start "exec Xvfb -displayfd 1 -screen 0 960x540x24 -nolisten tcp -noreset"
		display = "DISPLAY=:" .. child.await("Xvfb", function() return server.output():match "%f[^\n\0](%d+)\n" end)
	end)

	teardown(function()
		server.stop()
	end)

	local function command(script, program, variables)
		local env = "%s XDG_DATA_HOME=%s SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy %s"
		if program == ENGINE then -- without leaks.c, the drivers' leaks cannot be told from ours
			env = env .. " LSAN_OPTIONS=detect_leaks=0"
		end
		return child.command(scratch.quote(script), {
			program = program, folder = home, env = env:format(display, scratch.quote(home), variables or ""),
		})
	end

	local function run(source, variables)
		scratch.write(home .. "/main.lua", 'local ej, engine = require "ejoy2d", require "engine"\n' .. source)
		return child.shell(command("main.lua", TAPPED_ENGINE, variables))
	end

	local function await_score(game)
		return child.await("the score", function() return game.output():match "score %d+, best %d+" end)
	end

	before_each(function()
		home = scratch.folder()
		child.output(child.shell(("ln -s %s/sounds %s"):format(scratch.quote(FLAPPY), scratch.quote(home))))
	end)

	it("plays flappy with sound, and its best score survives a restart", function()
		local game = child.start(command(scratch.write(home .. "/replay.lua", REPLAY), TAPPED_ENGINE))
		finally(function() game.stop() end)
		for _, sound in ipairs { "swoosh", "flap", "score", "crash", "record" } do
			child.await(sound, function() return was_heard(sound, scratch.read(home .. "/mixed.raw") or "") end)
		end
		assert.equal("score 3, best 3", await_score(game))
		assert.equal(0, game.stop(), game.output())

		game = child.start(command(FLAPPY .. "/main.lua", ENGINE))
		local window = child.await("the window", function()
			return child.shell(display .. " xdotool search --onlyvisible --name Flappy").out:match "%d+"
		end)
		local steps = "%s xdotool windowfocus --sync %s key space mousemove --window %s 50 50 click 1"
		child.output(child.shell(steps:format(display, window, window)))
		assert.equal("score 0, best 3", await_score(game))
		assert.equal(0, game.stop(), game.output())
	end)

	it("answers saves and loads in order, after the calls have returned", function()
		local result = run [[
			print(engine.load "slot", engine.save("slot", "old"), engine.save("slot", "a\0b"), engine.load "slot")
			ej.start { message = function(id, state, data)
				print(id, state, data)
				if id == 4 then ej.quit() end
			end }
		]]
		assert.equal("1\t2\t3\t4\n1\tLOADED\tnil\n2\tSAVED\tnil\n3\tSAVED\tnil\n4\tLOADED\ta\0b\n", child.output(result))
	end)

	it("replaces a file without writing into it, and finishes before it quits", function()
		local folder = home .. "/ejoy2d/engine"
		child.output(run 'engine.save("slot", "old")')
		child.output(child.shell(("cd %s && ln slot.save before"):format(scratch.quote(folder))))
		child.output(run 'engine.save("slot", ("new"):rep(100000))')
		assert.equal("old", scratch.read(folder .. "/before"))
		assert.equal(("new"):rep(100000), scratch.read(folder .. "/slot.save"))
	end)

	it("says why a save failed, and leaves nothing behind", function()
		local folder = scratch.quote(home .. "/ejoy2d/engine")
		child.output(child.shell(("mkdir -p %s/slot.save"):format(folder)))
		local result = run [[
			engine.save("slot", "x")
			ej.start { message = function(_, state, data) print(state, data) ej.quit() end }
		]]
		assert.matches("^FAILED\t.*slot.save: Is a directory\n$", child.output(result))
		assert.equal("slot.save\n", child.shell("ls " .. folder).out)
	end)

	it("names a missing sound and a bad name for a save", function()
		local result = run 'print(pcall(engine.play, "nothing")) engine.save("../slot", "x")'
		assert.matches('cannot play "nothing"', result.out)
		assert.matches("a name is made of", result.err)
		assert.equal(1, result.status)
	end)

	it("hands each finger to the script once, in the screen's units", function()
		local result = run([[
			require("ejoy2d.window").set { width = 160, height = 80, resolution = { 400, 200 } }
			ej.start { touch = function(what, x, y, id)
				print(("%s %g %g %d"):format(what, x, y, id))
				if what == "END" then ej.quit() end
			end }
		]], "FINGERS=1")
		assert.equal("BEGIN 100 100 1\nBEGIN 300 50 7\nMOVE 200 100 1\nEND 300 50 7\n", child.output(result))
	end)

	it("goes on without a sound device", function()
		local result = run('engine.play "flap" print "done"', "SDL_AUDIODRIVER=none")
		assert.equal("done\n", child.output(result))
		assert.matches("there will be no sound", result.err)
	end)
end)

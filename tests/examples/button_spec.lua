local button = require "examples.common.button"
local sprite = require "ejoy2d.sprite"

describe("a button", function()
	local menu, log

	local function add(name, x)
		local box = menu:add(sprite.rectangle(50, 50))
		box.x = x
		return button.new(box, function()
			log[#log + 1] = name .. " clicked"
		end, function(_, is_down)
			log[#log + 1] = name .. (is_down and " down" or " up")
		end)
	end

	local function touch(what, x, id)
		return button.touch(menu, what, x, 25, id or 0)
	end

	before_each(function()
		menu, log = sprite.group(), {}
		add("a", 0)
		add("b", 100)
	end)

	it("clicks when the finger lifts on it", function()
		assert.is_true(touch("BEGIN", 25))
		assert.same({ "a down" }, log)
		assert.is_true(touch("END", 30))
		assert.same({ "a down", "a up", "a clicked" }, log)
	end)

	it("keeps a press that strays, and gives it to no other", function()
		touch("BEGIN", 25)
		assert.is_true(touch("MOVE", 125))
		touch("MOVE", 25)
		assert.is_true(touch("END", 125))
		assert.same({ "a down", "a up", "a down", "a up" }, log)
	end)

	it("leaves to the game a touch that began elsewhere", function()
		assert.same({ false, false, false }, { touch("BEGIN", 75), touch("MOVE", 25), touch("END", 25) })
		assert.same({}, log)
	end)

	it("does not click when the touch is cancelled, or when it has been hidden", function()
		touch("BEGIN", 25)
		touch("CANCEL", 25)
		touch("BEGIN", 25)
		menu:members()[1].visible = false
		touch("END", 25)
		assert.same({ "a down", "a up", "a down", "a up" }, log)
	end)

	it("answers to one finger at a time", function()
		touch("BEGIN", 25, 1)
		touch("BEGIN", 25, 2)
		touch("BEGIN", 125, 3)
		touch("END", 25, 2)
		touch("END", 125, 3)
		touch("END", 25, 1)
		assert.same({ "a down", "b down", "b up", "b clicked", "a up", "a clicked" }, log)
	end)

	it("darkens by default, and is found through an srt", function()
		local box = button.new(sprite.rectangle(10, 10), function() end)
		button.touch(box, "BEGIN", 215, 15, 0, { x = 200, scale = 2 })
		assert.equal(0xffb8b8b8, box.color)
		button.touch(box, "CANCEL", 0, 0, 0)
		assert.equal(0xffffffff, box.color)
	end)
end)

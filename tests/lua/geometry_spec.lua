local geometry = require "ejoy2d.geometry"
local screen = require "support.screen"

describe("geometry", function()
	it("fills a box to the pixel", function()
		local picture = screen.capture(function()
			geometry.box(10, 20, 30, 40, 0x336699)
		end)
		assert.same({ 10, 20, 40, 60 }, { picture:ink() })
		assert.equal(0x336699, picture:at(10, 20))
	end)
end)

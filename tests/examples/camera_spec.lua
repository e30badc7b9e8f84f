local new_camera = require "examples.common.camera"
local expect = require "support.expect"
local sprite = require "ejoy2d.sprite"

describe("the camera", function()
	it("draws what it looks at in the middle of the screen", function()
		local camera, box = new_camera(320, 240), sprite.rectangle(10, 10)
		box:ps(995, 495)
		camera:look_at(1000, 500)
		camera:zoom(2)
		expect.ink({ 150, 110, 170, 130 }, function()
			box:draw(camera)
		end)
		assert.same({ 995, 495 }, { camera:to_world(150, 110) })
		assert.same({ 150, 110 }, { camera:to_screen(995, 495) })
		assert.equal(box, box:test(151, 111, camera))
	end)

	it("zooms about a point of the screen", function()
		local camera = new_camera(320, 240)
		camera:zoom(4, 40, 200)
		assert.same({ 40, 200 }, { camera:to_world(40, 200) })
		assert.same({ 41, 200 }, { camera:to_world(44, 200) })
	end)

	it("shows nothing beyond its limits, and centres a world that is too small", function()
		local camera = new_camera(320, 240, { 0, 0, 1000, 200 })
		camera:look_at(5000, 0)
		assert.same({ 1000, 100 }, { camera:to_world(320, 120) })
		camera:resize(640, 240)
		assert.same({ 1000, 100 }, { camera:to_world(640, 120) })
		camera:zoom(2)
		camera:look_at(-50, -50)
		assert.same({ 0, 0 }, { camera:to_world(0, 0) })
	end)

	it("follows equally fast at any rate", function()
		for _, rate in ipairs { 1, 30, 144 } do
			local camera = new_camera(320, 240)
			camera:look_at(0, 0)
			for _ = 1, rate do
				camera:follow(100, -40, 1 / rate, 0.5)
			end
			assert.near(75, camera.center_x, 1e-6)
			assert.near(-30, camera.center_y, 1e-6)
		end
	end)
end)

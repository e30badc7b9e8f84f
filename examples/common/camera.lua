-- A camera that follows, zooms and keeps within limits. It is an srt: `world:draw(camera)`, `world:test(x, y, camera)`.

---@class example.Camera: ejoy2d.Srt
---@field width number Of the screen.
---@field height number
---@field center_x number The point of the world that is in the middle of the screen.
---@field center_y number
---@field scale number Read it; `zoom` changes it.
---@field limits? number[] Left, top, right and bottom of the world. Nothing beyond them is shown.
local Camera = {}
Camera.__index = Camera

---A world that is smaller than the view is centred.
---@param center number
---@param reach number Half of the view.
---@param low number
---@param high number
---@return number
local function confine(center, reach, low, high)
	if high - low < 2 * reach then
		return (low + high) / 2
	end
	return math.max(low + reach, math.min(center, high - reach))
end

---@param x number
---@param y number
function Camera:look_at(x, y)
	if self.limits then
		local left, top, right, bottom = table.unpack(self.limits)
		x = confine(x, self.width / 2 / self.scale, left, right)
		y = confine(y, self.height / 2 / self.scale, top, bottom)
	end
	self.center_x, self.center_y = x, y
	self.x, self.y = self.width / 2 - x * self.scale, self.height / 2 - y * self.scale
end

---Glides toward a point, equally fast at any update rate.
---@param x number
---@param y number
---@param seconds number Since the last call.
---@param half_life? number The seconds in which it covers half of the way. Default: 0.15.
function Camera:follow(x, y, seconds, half_life)
	local rest = 0.5 ^ (seconds / (half_life or 0.15))
	self:look_at(x + (self.center_x - x) * rest, y + (self.center_y - y) * rest)
end

---@param x number
---@param y number
---@return number x, number y
function Camera:to_world(x, y)
	return (x - self.x) / self.scale, (y - self.y) / self.scale
end

---@param x number
---@param y number
---@return number x, number y
function Camera:to_screen(x, y)
	return x * self.scale + self.x, y * self.scale + self.y
end

---@param scale number
---@param x? number The point of the screen that stays put, such as the pointer. Default: the middle.
---@param y? number
function Camera:zoom(scale, x, y)
	x, y = x or self.width / 2, y or self.height / 2
	local world_x, world_y = self:to_world(x, y)
	self.scale = scale
	self:look_at(world_x + (self.width / 2 - x) / scale, world_y + (self.height / 2 - y) / scale)
end

---@param width number
---@param height number
function Camera:resize(width, height)
	self.width, self.height = width, height
	self:look_at(self.center_x, self.center_y)
end

---At first the world's origin is at the top left, if the limits allow it.
---@param width number Of the screen.
---@param height number
---@param limits? number[]
---@return example.Camera
return function(width, height, limits)
	local camera = setmetatable({ width = width, height = height, limits = limits, scale = 1 }, Camera)
	camera:look_at(width / 2, height / 2)
	return camera
end

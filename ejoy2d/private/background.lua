-- Loads packages while the game goes on: one at a time, in the order asked for.
local hooks = require "ejoy2d.private.hooks"
local loader = require "ejoy2d.private.loader"
local packages = require "ejoy2d.private.packages"
local store = require "ejoy2d.private.pack"

---@class ejoy2d.Loading
---@field progress number From 0 to 1.
---@field done boolean It has succeeded, failed or been cancelled.
---@field error? string Why it failed. The packages before the one at fault stay loaded.
---@field package requests ejoy2d.Request[]
---@field package finished integer
---@field package load? ejoy2d.CoreLoad
---@field package meta? ejoy2d.Meta
---@field package on_done? fun(error: string?)
local Loading = {}
Loading.__index = Loading

---@type ejoy2d.Loading[]
local queue = {}

---Starts on the next package that is not loaded yet.
---@package
function Loading:begin()
	while self.requests[self.finished + 1] and store.find(self.requests[self.finished + 1].name) do
		self.finished = self.finished + 1
	end
	if self.finished < #self.requests then
		self.load, self.meta = packages.begin(self.requests[self.finished + 1], true)
		self.load:start()
	end
end

---@package
---@param waits boolean
function Loading:work(waits)
	if not self.load then
		self:begin()
	end
	local is_worked, share = waits, 0.0
	if self.load and not waits then
		is_worked, share = self.load:advance()
	end
	local load = self.load
	if load and is_worked then
		self.load, share = nil, 0
		packages.finish(self.requests[self.finished + 1], load, self.meta)
		self.finished = self.finished + 1
		self:begin()
	end
	self.progress = self.load and (self.finished + share) / #self.requests or 1
end

---Stops it, without calling `on_done`. The packages that are loaded already stay.
function Loading:cancel()
	for i, each in ipairs(queue) do
		if each == self then
			table.remove(queue, i)
		end
	end
	if self.load then
		self.load:close()
	end
	self.done, self.load, self.meta, self.requests = true, nil, nil, {}
end

---@package
---@param waits boolean
function Loading:step(waits)
	local succeeded, problem = pcall(self.work, self, waits)
	if succeeded and self.load then
		return
	end
	self:cancel()
	self.error = not succeeded and tostring(problem) or nil
	if self.on_done then
		self.on_done(self.error)
	elseif self.error then
		error(self.error, 0)
	end
end

---Finishes it now.
function Loading:wait()
	while not self.done do
		self:step(true)
	end
end

---While the GL context is lost, loads wait for the next one.
function hooks.before_update()
	if queue[1] and loader.has_gl() then
		queue[1]:step(false)
	end
end

---@param requests ejoy2d.Request[]
---@param on_done? fun(error: string?)
---@return ejoy2d.Loading
return function(requests, on_done)
	local loading = { progress = 0, done = false, requests = requests, finished = 0, on_done = on_done }
	queue[#queue + 1] = setmetatable(loading, Loading)
	return loading
end

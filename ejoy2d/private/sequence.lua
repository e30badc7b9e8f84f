-- One tween: its steps, and which tweens each target has.
local private = require "ejoy2d.private.tween"
local tracks = require "ejoy2d.private.tracks"

-- Only the core's record keeps a tween alive, so none stays behind when memory runs out as it ends.
local WEAK_KEYS = { __mode = "k" }

---"linear"; or "in_", "out_" or "in_out_" and one of quad, cubic, quart, sine, expo, circ, back, elastic and bounce.
---@alias ejoy2d.Ease string

---@class ejoy2d.StepOptions
---@field ease? ejoy2d.Ease Default: "linear".
---@field delay? number Seconds.
---@field parallel? boolean Begin with the step before, in place of after it.

---A sequence of steps, which runs from the next update on. Its methods return it, so that they chain.
---@class ejoy2d.Tween
---@field active boolean Read-only: true until it ends or is cancelled.
---@field package id integer
---@field package peers table<ejoy2d.Tween, true>
---@field package movers ejoy2d.private.Mover[] By tag.
---@field package targets table<any, ejoy2d.private.Use>
---@field package legs integer How many steps follow one another.
---@field package is_yoyo? boolean
---@field package ending? fun()
local Tween = {}
Tween.__index = Tween

---@class ejoy2d.private.Use
---@field tweens table<ejoy2d.Tween, true>
---@field claims table<any, function>

---@type table<any, ejoy2d.private.Use> By target, while it has tweens.
local uses = setmetatable({}, WEAK_KEYS)

---@param self ejoy2d.Tween
local function forget(self)
	self.active, self.peers[self] = false, nil
	for target, use in pairs(self.targets) do
		use.tweens[self] = nil
		if not next(use.tweens) then
			uses[target] = nil
		end
	end
	self.targets, self.movers = {}, {}
end

---@param self ejoy2d.Tween
---@param tag integer
---@param ... any
local function on_event(self, tag, ...)
	if tag > 0 then
		self.movers[tag](...)
		return
	end
	forget(self)
	if self.ending then
		self.ending()
	end
end

---@param self ejoy2d.Tween
---@param step ejoy2d.private.Step
---@param mover ejoy2d.private.Mover
local function add_mover(self, step, mover)
	self.movers[#self.movers + 1] = mover
	tracks.add(self.id, step, #self.movers)
end

---@param self ejoy2d.Tween
---@param motion integer
---@param target any
---@param seconds any
---@param values any
---@param options any
---@param parallel? boolean
local function add_step(self, motion, target, seconds, values, options, parallel)
	local step, goals = tracks.step(target, motion, seconds, options), tracks.goals(target, values)
	local use = uses[target] or { tweens = {}, claims = {} }
	uses[target], use.tweens[self], self.targets[target] = use, true, use
	step.parallel = step.parallel or parallel
	self.legs = step.parallel and math.max(self.legs, 1) or self.legs + 1
	step.is_first = self.legs == 1
	for key, value in pairs(goals) do
		local property = tracks.property(target, key)
		if property then
			tracks.add(self.id, step, target, property, value)
		else
			add_mover(self, step, tracks.mover(step, key, value, use.claims, function() return not self.is_yoyo end))
		end
	end
	if not next(goals) then
		tracks.add(self.id, step, 0)
	end
end

---A step that fails cancels its tween, so that none is left half made. Reached by tail calls only.
---@param self ejoy2d.Tween
---@param work function
---@param ... any
---@return ejoy2d.Tween
local function extend(self, work, ...)
	if not self.active then
		error("the tween has ended", 2)
	end
	local succeeded, message = pcall(work, self, ...)
	if not succeeded then
		self:cancel()
		error(type(message) == "string" and message:gsub("^ejoy2d/%S+:%d+: ", "") or message, 2)
	end
	return self
end

---@param callback any
local function check_callback(callback)
	if type(callback) ~= "function" then
		error("the callback is " .. tostring(callback) .. ", not a function", 0)
	end
end

---Then moves numbers to these values, from what they are by that time.
---@param target ejoy2d.Sprite|table
---@param seconds number
---@param values table<any, number>
---@param options? ejoy2d.Ease|ejoy2d.StepOptions
---@return ejoy2d.Tween
function Tween:to(target, seconds, values, options)
	return extend(self, add_step, tracks.TO, target, seconds, values, options)
end

---As `to`, but side by side with the step before.
---@param target ejoy2d.Sprite|table
---@param seconds number
---@param values table<any, number>
---@param options? ejoy2d.Ease|ejoy2d.StepOptions
---@return ejoy2d.Tween
function Tween:with(target, seconds, values, options)
	return extend(self, add_step, tracks.TO, target, seconds, values, options, true)
end

---Sets the numbers to these values at once, and then moves them back to what they were.
---@param target ejoy2d.Sprite|table
---@param seconds number
---@param values table<any, number>
---@param options? ejoy2d.Ease|ejoy2d.StepOptions
---@return ejoy2d.Tween
function Tween:from(target, seconds, values, options)
	return extend(self, add_step, tracks.FROM, target, seconds, values, options)
end

---Then moves numbers by these amounts. Each lap goes on from where the last one ended.
---@param target ejoy2d.Sprite|table
---@param seconds number
---@param values table<any, number>
---@param options? ejoy2d.Ease|ejoy2d.StepOptions
---@return ejoy2d.Tween
function Tween:by(target, seconds, values, options)
	return extend(self, add_step, tracks.BY, target, seconds, values, options)
end

---@param seconds number
---@return ejoy2d.Tween
function Tween:wait(seconds)
	return extend(self, add_step, tracks.TO, self, seconds, {})
end

---Then calls a function, before the next step begins; but not on a yoyo's way back.
---@param callback fun()
---@return ejoy2d.Tween
function Tween:call(callback)
	return extend(self, function()
		check_callback(callback)
		self.legs = self.legs + 1
		add_mover(self, tracks.step(nil, tracks.TO, 0), function(_, _, is_on_way_back)
			if not is_on_way_back then
				callback()
			end
		end)
	end)
end

---@param self ejoy2d.Tween
---@param laps any
---@param yoyo boolean
local function set_laps(self, laps, yoyo)
	if laps ~= nil and not (type(laps) == "number" and laps >= 1 and laps % 1 == 0) then
		error("the count of laps is " .. tostring(laps) .. ", not a whole number above 0", 0)
	end
	private.set_laps(self.id, laps or 0, yoyo)
	self.is_yoyo = yoyo
end

---Plays the whole sequence that many times in all.
---@param laps? integer Default: for ever.
---@return ejoy2d.Tween
function Tween:loop(laps)
	return extend(self, set_laps, laps, false)
end

---Plays the whole sequence there and back, that many times.
---@param laps? integer Default: for ever.
---@return ejoy2d.Tween
function Tween:yoyo(laps)
	return extend(self, set_laps, laps, true)
end

---Calls a function after the last lap, unless the tween is cancelled.
---@param callback fun()
---@return ejoy2d.Tween
function Tween:on_end(callback)
	return extend(self, function()
		check_callback(callback)
		self.ending = callback
	end)
end

---@return ejoy2d.Tween
function Tween:pause()
	private.set_paused(self.id, true)
	return self
end

---@return ejoy2d.Tween
function Tween:resume()
	private.set_paused(self.id, false)
	return self
end

---Leaves every number where it is. No callback follows.
function Tween:cancel()
	private.cancel(self.id)
	forget(self)
end

---Goes to the end at once, with the callbacks on the way. An endless tween ends with its current lap.
function Tween:finish()
	private.finish(self.id)
end

local sequence = {}

---@return table<ejoy2d.Tween, true>
function sequence.new_set()
	return setmetatable({}, WEAK_KEYS)
end

---@param clock userdata Its group's.
---@param peers table<ejoy2d.Tween, true> The set that it is in until it ends.
---@return ejoy2d.Tween
function sequence.start(clock, peers)
	local made = setmetatable({ active = true, peers = peers, legs = 0, movers = {}, targets = {} }, Tween)
	made.id = private.new(on_event, made, clock)
	peers[made] = true
	return made
end

---They are listed first: cancelling may run a finaliser, which may add to the set.
---@param set table<ejoy2d.Tween, true>
function sequence.cancel_all(set)
	local list = {}
	for member in pairs(set) do
		list[#list + 1] = member
	end
	for _, member in ipairs(list) do
		member:cancel()
	end
end

---@param target any
function sequence.cancel_on(target)
	sequence.cancel_all(uses[target] and uses[target].tweens or {})
end

return sequence

---@meta ejoy2d.private.tween

local tween = {}

---@return userdata clock
function tween.new_group() end

---@param clock userdata
---@param speed number
---@param paused boolean
function tween.set_group(clock, speed, paused) end

---The handler gets the progress of each track that has a tag, and the tag 0 at the end.
---@generic T
---@param handler fun(owner: T, tag: integer, progress: number, begins: boolean, is_on_way_back: boolean)
---@param owner T
---@param clock userdata
---@return integer id
function tween.new(handler, owner, clock) end

---The integers are those of the enums in tween.h and property.h.
---@param id integer
---@param target ejoy2d.Sprite|integer Or a tag; 0 only takes time.
---@param property integer
---@param motion integer
---@param value number
---@param seconds number
---@param delay number
---@param curve integer
---@param ease integer
---@param parallel? boolean
function tween.add(id, target, property, motion, value, seconds, delay, curve, ease, parallel) end

---@param id integer
---@param laps integer 0 is for ever.
---@param yoyo boolean
function tween.set_laps(id, laps, yoyo) end

---@param id integer
---@param paused boolean
function tween.set_paused(id, paused) end

---@param id integer
function tween.cancel(id) end

---@param id integer
function tween.finish(id) end

return tween

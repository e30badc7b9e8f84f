-- Finds the animations among frames' names: "walk_1" and "walk_2", or "walk/1" and "walk/2", make "walk".
local sequences = {}

---@param name string
---@return string? stem
---@return string? digits
local function split(name)
	local stem, digits = name:match "^(.-)%((%d+)%)$"
	if not stem then
		stem, digits = name:match "^(.-)(%d+)$"
	end
	if stem then
		return stem:gsub("[ _./-]+$", ""), (digits:gsub("^0+", ""))
	end
end

---@param frames ejpack.Frame[]
---@param fallback string The name for frames that have only a number.
---@param rate number?
---@return ejpack.Animation[]
function sequences.find(frames, fallback, rate)
	local stems, steps_of, rank = {}, {}, {}
	for i, frame in ipairs(frames) do
		local stem, digits = split(frame.name)
		if stem then
			stems[#stems + 1] = not steps_of[stem] and stem or nil
			steps_of[stem] = steps_of[stem] or {}
			table.insert(steps_of[stem], { frame = frame })
			rank[frame] = ("%04d %s %09d"):format(#digits, digits, i) -- a number may have any length
		end
	end

	local animations = {}
	for _, stem in ipairs(stems) do
		local steps = steps_of[stem]
		table.sort(steps, function(a, b)
			return rank[a.frame] < rank[b.frame]
		end)
		if #steps > 1 then
			local actions = { { steps = steps, rate = rate } }
			animations[#animations + 1] = { name = stem == "" and fallback or stem, actions = actions }
		end
	end
	return animations
end

return sequences

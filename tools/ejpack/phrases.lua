-- Parts of messages, so that all commands word them alike.
local report = require "ejpack.report"

local phrases = {}

local MOST_NAMES = 8

---@param count integer
---@param noun string
---@return string
function phrases.counted(count, noun)
	return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param bytes integer
---@return string
function phrases.size(bytes)
	return bytes < 1 << 10 and phrases.counted(bytes, "byte") or bytes < 1 << 20 and ("%.1f KiB"):format(bytes / (1 << 10))
		or ("%.1f MiB"):format(bytes / (1 << 20))
end

---The fewest insertions, deletions, changes and swaps of neighbours that make one word the other.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
	local rows = {}
	for i = 0, #a do
		rows[i] = { [0] = i }
		for j = 1, #b do
			local best = i == 0 and j
				or math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + (a:byte(i) == b:byte(j) and 0 or 1))
			local is_swap = i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j)
			rows[i][j] = is_swap and math.min(best, rows[i - 2][j - 2] + 1) or best
		end
	end
	return rows[#a][#b]
end

---@param word string
---@param known string[]
---@return string hint Empty, or to be added to a message.
function phrases.suggest(word, known)
	local best, least = nil, (#word > 4 and 2 or 1) + 1
	for _, other in ipairs(known) do
		local is_longer_form = #other > 2 and word:lower():sub(1, #other) == other -- "matrix" for "mat"
		local steps = math.abs(#word - #other) < least and distance(word:lower(), other:lower()) or math.huge
		if steps < least or is_longer_form and not best then
			best, least = other, math.min(steps, least)
		end
	end
	return best and ("; did you mean %s?"):format(report.quote(best)) or ""
end

---@param names string[]
---@return string # The first few.
function phrases.names(names)
	local quoted = {}
	for i = 1, math.min(#names, MOST_NAMES) do
		quoted[i] = report.quote(names[i])
	end
	local more = #names > MOST_NAMES and (" and %d more"):format(#names - MOST_NAMES) or ""
	return #names == 0 and "none" or table.concat(quoted, ", ") .. more
end

---For a name that is none of `names`.
---@param wanted string
---@param names string[]
---@return string hint To be added to a message: those that there are, and the one that was probably meant.
function phrases.instead(wanted, names)
	return "; it has " .. phrases.names(names) .. phrases.suggest(wanted, names)
end

return phrases

---@meta ejpack.native.tree

---A list becomes a sequence. So does an object or a dictionary, in the file's order; it also holds
---each member under its name, and the sequence of those names at [0]. A whole number is an integer.
---A null is left out of an object, and is false in a list. Deeper nesting than MAX_DEPTH is an error.
local tree = { MAX_DEPTH = 0 }

---@param text string
---@return any value
---@return integer? offset For bad input: how many bytes came before the fault.
function tree.json(text) end

---libplist bounds neither depth nor size as it reads, so check them first.
---@param bytes string XML in UTF-8, or the binary form.
---@return any value Nil for bad input.
function tree.plist(bytes) end

return tree

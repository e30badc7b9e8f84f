---@meta ejoy2d.matrix.c

---Scales, then rotates, then moves.
---@class ejoy2d.Srt
---@field x? number Pixels.
---@field y? number
---@field rot? number Degrees, clockwise.
---@field sx? number
---@field sy? number
---@field scale? number If positive, it overrides `sx` and `sy`.

---Six 32-bit integers, `a b c d x y`: 1024 is 1.0 in the first four, and 16 is a pixel in the last two.
---Methods that change the matrix return it. The module holds the same methods as plain functions.
---@class ejoy2d.Matrix
local Matrix = {}

---@param from? ejoy2d.Matrix|ejoy2d.Srt|number[] Default: the identity. A list holds the six numbers.
---@return ejoy2d.Matrix
function Matrix.new(from) end

---This matrix, then `other`.
---@param other ejoy2d.Matrix
---@return ejoy2d.Matrix self
function Matrix:mul(other) end

---`other`, then this matrix.
---@param other ejoy2d.Matrix
---@return ejoy2d.Matrix self
function Matrix:lmul(other) end

---Scales the result, position included.
---@param sx number
---@param sy? number Default: `sx`.
---@return ejoy2d.Matrix self
function Matrix:scale(sx, sy) end

---Turns the result about the origin, position included.
---@param degrees number
---@return ejoy2d.Matrix self
function Matrix:rot(degrees) end

---@param x number Pixels.
---@param y number
---@return ejoy2d.Matrix self
function Matrix:trans(x, y) end

---A singular matrix is an error.
---@return ejoy2d.Matrix self
function Matrix:inverse() end

---Resets the matrix to a position and a scale, or to the identity.
---@param x number
---@param y number
---@param scale? number
---@return ejoy2d.Matrix self
---@overload fun(self: ejoy2d.Matrix, scale?: number): ejoy2d.Matrix
function Matrix:identity(x, y, scale) end

---Replaces all but the position with a scale and then a rotation.
---@param sx number
---@param sy number
---@param degrees? number
---@return ejoy2d.Matrix self
---@overload fun(self: ejoy2d.Matrix, degrees: number): ejoy2d.Matrix
function Matrix:sr(sx, sy, degrees) end

---Replaces all but the position with a rotation and then a scale.
---@param sx number
---@param sy number
---@param degrees? number
---@return ejoy2d.Matrix self
---@overload fun(self: ejoy2d.Matrix, degrees: number): ejoy2d.Matrix
function Matrix:rs(sx, sy, degrees) end

---@return integer a, integer b, integer c, integer d, integer x, integer y
function Matrix:export() end

---@param a number
---@param b number
---@param c number
---@param d number
---@param x number
---@param y number
---@return ejoy2d.Matrix self
function Matrix:import(a, b, c, d, x, y) end

---@return string text Such as "Mat(1024,0,0,1024,0,0)".
function Matrix:tostring() end

return Matrix

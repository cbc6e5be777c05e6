-- JBT's tools paste names and values into Java as they stand. These are the ones that then compile.
local export = require "kit.export"
local kit = require "kit"

local KEYWORDS = require("java.source").KEYWORDS

-- A domain may not use the name of any class in java.lang, public or not.
local CLASSES = [[
  AbstractMethodError AbstractStringBuilder Appendable ApplicationShutdownHooks ArithmeticException
  ArrayIndexOutOfBoundsException ArrayStoreException AssertionError AssertionStatusDirectives AutoCloseable
  Boolean BootstrapMethodError Byte CharSequence Character CharacterData CharacterData00 CharacterData01
  CharacterData02 CharacterData03 CharacterData0E CharacterDataLatin1 CharacterDataPrivateUse
  CharacterDataUndefined CharacterName Class ClassCastException ClassCircularityError ClassFormatError
  ClassLoader ClassNotFoundException ClassValue CloneNotSupportedException Cloneable Comparable Compiler
  CompoundEnumeration ConditionalSpecialCasing Deprecated Double Enum EnumConstantNotPresentException Error
  Exception ExceptionInInitializerError FdLibm Float FunctionalInterface IllegalAccessError
  IllegalAccessException IllegalArgumentException IllegalCallerException IllegalMonitorStateException
  IllegalStateException IllegalThreadStateException IncompatibleClassChangeError IndexOutOfBoundsException
  InheritableThreadLocal InstantiationError InstantiationException Integer InternalError
  InterruptedException Iterable LayerInstantiationException LinkageError LiveStackFrame LiveStackFrameInfo
  Long Math Module ModuleLayer NamedPackage NegativeArraySizeException NoClassDefFoundError NoSuchFieldError
  NoSuchFieldException NoSuchMethodError NoSuchMethodException NullPointerException Number
  NumberFormatException Object OutOfMemoryError Override Package Process ProcessBuilder ProcessEnvironment
  ProcessHandle ProcessHandleImpl ProcessImpl PublicMethods Readable Record ReflectiveOperationException
  Runnable Runtime RuntimeException RuntimePermission SafeVarargs SecurityException SecurityManager Short
  Shutdown StackFrameInfo StackOverflowError StackStreamFactory StackTraceElement StackWalker StrictMath
  String StringBuffer StringBuilder StringCoding StringConcatHelper StringIndexOutOfBoundsException
  StringLatin1 StringUTF16 SuppressWarnings System Terminator Thread ThreadDeath ThreadGroup ThreadLocal
  Throwable TypeNotPresentException UnknownError UnsatisfiedLinkError UnsupportedClassVersionError
  UnsupportedOperationException VerifyError VersionProps VirtualMachineError Void WeakPairMap
]]

-- A parameter is an argument of the constructors, beside JBT's own, and has a getter, beside those inherited.
local PARAMETERS = [[
  jbt guard parent context Context executor Executor modelTask ModelTask position Position spawned Spawned
  status Status terminated Terminated
]]

local LARGEST_FLOAT = 0x1.fffffep127

local M = {}

---What a tree may not be called. It is a field of the library's class, whose methods have these in scope.
M.NOT_TREES = KEYWORDS .. "jbt name currentTree numTrees"

---Refuses a package that a domain cannot have.
---@param package string
function M.check_package(package)
  kit.identifiers.check("JBT package", package, KEYWORDS .. CLASSES, true)
  if ("." .. package):find "%._" then
    kit.refuse(("'%s' cannot be the name of a JBT package (start each word with a letter)"):format(package))
  end
end

---Names the classes of actions and sensors. None may hide a package.
---@param package string
---@return fun(name: string): string
function M.class_namer(package)
  local hidden = "java jbt " .. package:match "^[^.]*"
  return export.namer(KEYWORDS .. CLASSES .. "permits record sealed var yield " .. hidden)
end

---Names the parameters of one class. Each also takes its name with `Loc`, for its place in the context.
---@return fun(name: string): string
function M.parameter_namer()
  local claim, fields = kit.identifiers.scope(KEYWORDS .. CLASSES .. PARAMETERS)(export.style), {}
  return function(name)
    local identifier
    repeat
      identifier = claim { name = name }
    until not (fields[identifier] or fields[identifier .. "Loc"])
    fields[identifier], fields[identifier .. "Loc"] = true, true
    return identifier
  end
end

---A value as JBT needs it: to go between quotes, or after a cast.
---@param value boceto.Value
---@return string? text nil for a number that no float is near
function M.literal(value)
  if type(value) == "string" then
    return kit.literals.ascii(kit.literals.string(value)):sub(2, -2)
  elseif type(value) == "number" and math.abs(value) >= 1 << 31 then -- too large to be written as an int
    return math.abs(value) <= LARGEST_FLOAT and kit.literals.number(value) or nil
  end
  return export.text(value)
end

return M

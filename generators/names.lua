return {
  generate = function(job) return { ["name.txt"] = job.behaviours[1].name } end,
}

require("spec.support.browser").specs(1, 2)

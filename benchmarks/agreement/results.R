# Prints, as JSON, some of R's own tables and what R makes of them.

data(Sonar, Glass, package = "mlbench")
birthwt <- transform(MASS::birthwt, low = factor(low, labels = c("no", "yes")), race = factor(race))
housing <- MASS::housing[rep(seq_len(72), MASS::housing$Freq), ]
survey <- transform(na.omit(MASS::survey), Exer = ordered(Exer, c("None", "Some", "Freq")))

described <- function(frame) {
  list(columns = as.list(frame), levels = lapply(Filter(is.factor, frame), levels),
       ordered = I(names(Filter(is.ordered, frame))))
}

case <- function(method, name, frame, response, predictors, results) {
  list(method = method, name = name, table = described(frame), response = response, predictors = I(predictors),
       results = lapply(results, unname))
}

model_case <- function(method, name, frame, formula, results) {
  variables <- all.vars(formula)
  case(method, name, frame[variables], variables[1], variables[-1], results)
}

least_squares <- function(name, frame, formula) {
  fit <- lm(formula, frame)
  table <- coef(summary(fit))
  model_case("lm", name, frame, formula, list(
    estimates = table[, 1], errors = table[, 2], p_values = table[, 4], intervals = confint(fit),
    r_squared = summary(fit)$r.squared, aic = AIC(fit), term_tests = head(car::Anova(fit)$`F value`, -1),
    robust_errors = sqrt(diag(car::hccm(fit))), inflation = as.matrix(car::vif(fit))[, 1],
    leverage = hatvalues(fit), cooks_distance = cooks.distance(fit), studentised = rstudent(fit),
    predictions = predict(fit, model.frame(fit), interval = "prediction")
  ))
}

logit_results <- function(fit) {
  list(estimates = coef(fit), errors = sqrt(diag(vcov(fit))), aic = AIC(fit))
}

logistic <- function(name, frame, formula) {
  # glm takes its errors from the step before the last, so it starts again from its own answer.
  start <- coef(glm(formula, binomial, frame, epsilon = 1e-14))
  model_case("glm", name, frame, formula, logit_results(glm(formula, binomial, frame, start = start)))
}

cumulative <- function(name, frame, formula) {
  fit <- ordinal::clm(formula, data = frame, control = list(gradTol = 1e-10, relTol = 1e-10))
  model_case("ordinal::clm", name, frame, formula, logit_results(fit))
}

# An axis has no sign of its own. Chalkstat makes its largest entry positive.
signs <- function(axes) apply(axes, 2, function(axis) sign(axis[which.max(abs(axis))]))

components <- function(name, frame) {
  fit <- prcomp(frame, scale. = TRUE)
  turned <- function(columns) sweep(columns, 2, signs(fit$rotation), "*")
  case("prcomp, svd", name, frame, NA, names(frame), list(
    eigenvalues = fit$sdev^2, directions = turned(fit$rotation), scores = turned(fit$x),
    covariance_eigenvalues = prcomp(frame)$sdev^2, singular_values = svd(frame)$d
  ))
}

discriminant <- function(name, frame, formula) {
  fit <- MASS::lda(formula, frame)
  model_case("MASS::lda", name, frame, formula, list(
    axes = abs(fit$scaling), probabilities = predict(fit, frame)$posterior
  ))
}

cases <- list(
  least_squares("mtcars", transform(mtcars, cyl = factor(cyl)), mpg ~ wt + hp + cyl),
  least_squares("iris", iris, Sepal.Length ~ Sepal.Width + Petal.Length + Species),
  least_squares("airquality", airquality, Ozone ~ Solar.R + Wind + Temp),
  logistic("birthwt", birthwt, low ~ age + lwt + race + smoke),
  cumulative("wine", ordinal::wine, rating ~ temp + contact),
  cumulative("housing", housing, Sat ~ Infl + Type + Cont),
  cumulative("survey", survey, Exer ~ Sex + Pulse + Height),
  components("USArrests", USArrests),
  components("attitude", attitude),
  discriminant("iris", iris, Species ~ Sepal.Length + Sepal.Width + Petal.Length + Petal.Width)
)

# For Weka. The class is the last column.
months <- transform(airquality, Month = factor(Month))[c("Ozone", "Solar.R", "Wind", "Temp", "Month")]
classified <- lapply(list(iris = iris, Sonar = Sonar, Glass = Glass, airquality = months), described)

cat(jsonlite::toJSON(list(version = format(getRversion()), cases = cases, classified = classified),
                     auto_unbox = TRUE, digits = I(17), na = "null"))

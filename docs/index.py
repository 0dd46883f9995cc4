"""The home page."""

# %% carat
from snippets.datasets import load_diamonds
from snippets.normal_equation import fit_normal_equation

diamonds = load_diamonds()
carat, price = diamonds["carat"], diamonds["price"]
model = fit_normal_equation(carat, price)
print(f"{model.coef[0]:,.0f} dollars a carat")

# %% line
import snippets.drawing as draw

ax = draw.canvas(4.4, 2.5, xlabel="carat", ylabel="price", xlim=(0, 3), ylim=(0, 2e4))
ax.scatter(carat[::15], price[::15], s=4, alpha=0.3, lw=0, rasterized=True)
ax.axline((0, model.intercept), slope=model.coef[0], color=draw.ORANGE)
ax.set(xticks=[0, 1, 2, 3], yticks=[0, 10_000, 20_000])

# %% check-line
rows = len(diamonds)
assert model.coef[0] > 0

package linkpred.store;

import static org.assertj.core.api.Assertions.assertThat;

import linkpred.learn.StoredModel;
import linkpred.learn.Worlds;
import org.junit.jupiter.api.Test;

class ModelCacheTest {
    private final ModelCache cache = new ModelCache(100);
    private final StoredModel model = Worlds.modelOfFormat1("plain");

    private void use(String digest, long bytes) {
        cache.unpin(cache.add(digest, model, bytes));
    }

    @Test
    void theLeastRecentlyUsedMakeRoom() {
        use("a", 40);
        use("b", 40);
        cache.unpin(cache.pin("a"));

        use("c", 50);

        assertThat(cache.pin("b")).isNull();
        assertThat(cache.pin("a")).isNotNull();
        assertThat(cache.bytes()).isEqualTo(90);
    }

    @Test
    void aPinnedModelStaysCountedAndOneThatDoesNotFitPushesNothingOut() {
        ModelCache.Entry pinned = cache.add("a", model, 60);
        use("b", 30);

        assertThat(cache.add("c", model, 50)).isNull();
        assertThat(cache.bytes()).isEqualTo(90);
        cache.clear();
        assertThat(cache.bytes()).isEqualTo(60);

        cache.unpin(pinned);
        assertThat(cache.add("c", model, 50)).isNotNull();
        assertThat(cache.bytes()).isEqualTo(50);
    }

    @Test
    void callersWhoParsedTheSameTextShareOneModel() {
        ModelCache.Entry first = cache.add("a", model, 60);

        assertThat(cache.add("a", Worlds.modelOfFormat1("plain"), 60)).isSameAs(first);
        assertThat(cache.bytes()).isEqualTo(60);
    }
}
